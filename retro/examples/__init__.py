"""Short ports that `retro run NAME` plays. The first line of each is its summary."""
