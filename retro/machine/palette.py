"""The VGA's colour path: a pixel value picks a register, which picks one of the DAC's colours."""

EGA_REGISTERS = (0, 1, 2, 3, 4, 5, 20, 7, 56, 57, 58, 59, 60, 61, 62, 63)


def _ega_colour(number: int) -> tuple[int, int, int]:
    """The bits are rgbRGB: a third and two thirds of full strength."""
    red, green, blue = (42 * (number >> bit & 1) + 21 * (number >> bit + 3 & 1) for bit in (2, 1, 0))
    return red, green, blue


class Palette:
    def __init__(self) -> None:
        self.registers = list(EGA_REGISTERS)
        self.dac = [_ega_colour(number) for number in range(64)]

    def rgb(self) -> bytes:
        """Red, green and blue of the 16 pixel values, widened from six bits to eight."""
        return bytes(level << 2 | level >> 4 for register in self.registers for level in self.dac[register])
