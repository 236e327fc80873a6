"""What shows the machine: a window, or nothing but frames and a recording."""
