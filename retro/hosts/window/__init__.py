"""The pyxel window, in a process of its own.

pyxel wants the main thread, holds the GIL while it draws, changes the working directory and exits the
process on close. Kept apart, it can do all that while a port runs as ordinary blocking code.
"""
