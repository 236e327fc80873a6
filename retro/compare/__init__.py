"""Is this old screenshot the same screen as one of these frames?

Ageing cannot be undone, but it can be repeated: find the screen, fit how it was scaled, tinted and saved,
age the frame in the same way, and look at what is left over. Nothing here knows any one program.
"""
