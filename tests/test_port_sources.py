"""C as people wrote and saved it, and what is refused."""

# ruff: noqa: E501 (one C program a line)
import re

import pytest
from porting import output_of

from retro.errors import RetroError

BOX = 'main()\n{ /* ╔═╗ */\n  puts("╔═╗ é"); // →\n}\n'


@pytest.mark.parametrize(
    "data",
    [
        BOX.replace("→", "").encode("cp437"),
        BOX.replace("→", "").replace("\n", "\r\n").encode("cp437") + b"\x1a\0\0 old text",
        BOX.replace("\n", "\r").encode(),
        BOX.encode("utf-8-sig"),
        BOX.encode("utf-16"),
        BOX.replace("  ", "\N{NO-BREAK SPACE}").rstrip().encode(),
    ],
    ids=["DOS", "Ctrl-Z", "CR", "BOM", "UTF-16", "pasted from the web"],
)
def test_every_way_of_saving_gives_the_same(data, tmp_path):
    assert output_of(tmp_path, data) == "╔═╗ é\n"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('void main() { register i = 2; static j = 3; long float x = 1; printf("%d%d%g", i, j, x); }', "231"),
        ('main() { printf("%.1f", sqrt(4)); }', "2.0"),
        ('main() { show(1.5); } void show(float x) { printf("%g", x); }', "1.5"),
        ('void show(); main() { show(2.5); } void show(float x) { printf("%g", x); }', "2.5"),
        ('int line = 3, RED = 4; void circle(int r) { printf("%d", r); } main() { circle(line + RED); }', "7"),
        ('char *malloc(); main() { char far *p = malloc(2); *p = 65; p[1] = 0; printf(p); }', "A"),
        ('main() { clrscr(0); printf("c:\\users\\xyz"); }', "c:usersxyz"),
        ('enum way up = 1; main(int argc, char **argv) { printf("%d", up + argc); }', "2"),
        ('main() { int range = 2, def, int16 = 30000; for (def = 0; def < range; def++) printf("%d", int16 * 2 / 8); }', "-692-692"),
        ('struct node { int n; }; main() { struct node *node = malloc(2); node->n = 1; printf("%d", node->n); }', "1"),
        ('main() { char *s; sprintf(s, "%d", 12); s[0]++; printf(s); }', "22"),
        ('main() { int a[2][2], i, j; for (i = 1; i <= 2; i++) for (j = 1; j <= 2; j++) a[i][j] = i + j; printf("%d", a[2][2]); }', "4"),
        ('main() { int n = 258; char *p = (char *)&n; p[0] = 0; printf("%d %d", p[1], n); }', "1 256"),
        ('main() { union REGS r; r.x.ax = 0; printf("%d", int86(0x33, &r, &r)); _AX = 3; geninterrupt(51); printf(" %d", _BX); }', "-1 0"),
        ('main() { time_t t = time(0); struct date d; getdate(&d); printf("%d %d", localtime(&t)->tm_year, d.da_year); }', "110 2010"),
        ('main() { char s[9]; time_t t = time(0); strftime(s, 9, "%H:%M", localtime(&t)); printf(s); }', "14:02"),
        ('int half(int n) { return n >> 1; } main() { int (*f)(int) = half; double (*g)(double) = floor; printf("%d %g", f(7.9), g(1.5)); }', "3 1"),
        ('#define TWO(a) ((a) + (a))\nmain() { int i = 1; printf("%d", TWO(i)); printf("%d", TWO(putchar(65))); }', "2AA130"),
    ],
)  # fmt: skip
def test_loose_c_runs(source, expected, tmp_path):
    assert output_of(tmp_path, source) == expected


def test_a_scan_that_fails_keeps_the_old_value(tmp_path):
    source = 'main() { int a = 1, b = 2, n = scanf("%d,%d", &a, &b); printf("%d %d %d", n, a, b); }'
    assert output_of(tmp_path, source, "7 8\n") == "1 7 2"


def test_cgets_fills_its_buffer(tmp_path):
    source = 'main() { char b[6], *p; b[0] = 4; p = cgets(b); printf("%d %s", b[1], p); }'
    assert output_of(tmp_path, source, "abcdef\n") == "3 abc"


def test_own_headers_are_found_in_any_case(tmp_path):
    (tmp_path / "Mouse.H").write_bytes(b'#include "SIZES.h"\r\nint twice(n) { return 2 * n; }\x1a')
    (tmp_path / "sizes.h").write_text("#define WIDE 21")
    source = '#include <STDIO.H>\n#include "c:\\tc\\include\\MOUSE.h"\nmain() { printf("%d", twice(WIDE)); }'
    assert output_of(tmp_path, source) == "42"


def test_cpp_that_is_c_with_conveniences(tmp_path):
    source = """
        #include <iostream.h>
        #include <iomanip.h>
        const N = 2;
        struct point { int x, y; };
        void swap(int &a, int &b) { int t = a; a = b; b = t; }
        void swap(float &a) { a = -a; }
        point moved(point p, int by = 10) { p.x += by; return p; }
        main() {
            int a, b; float f = 1.5; char name[9], c;
            cin >> a >> b >> name >> c;
            swap(a, b); swap(f);
            point p = {a, b}, q = moved(p), all[N];
            int *heap = new int[N];
            for (int i = 0; i < N; i++) heap[i] = all[i].y + q.x;
            cout << name << c << setw(3) << p.x << ' ' << heap[i - 1] << " 5% " << f << endl;
        }"""
    assert output_of(tmp_path, source, "1 2 bob !\n", "TEST.CPP") == "bob!  2 12 5% -1.5\n"


@pytest.mark.parametrize(
    ("second_line", "cause"),
    [
        ("int x = 1 }", "expected ';'"),
        ('puts("open); }', "missing terminating"),
        ("asm mov ax, 1; }", "inline assembly"),
        ("outportb(0x3C8, 0); }", "hardware ports"),
        ("} void interrupt tick() {}", "interrupt handlers"),
        ("char far *video = (char far *)0xB8000000L; }", "fixed addresses"),
        ("} class Ball { int x; };", "classes"),
        ("unheard_of(); }", "unheard_of() is not defined"),
        ('int n; scanf("%d", n); }', "an & is missing"),
        ('float f; scanf("%d", &f); }', "does not match"),
        ('#include "lost.h"\n}', "cannot find the header lost.h"),
        ("int *p = 0; *p = 1; }", "null pointer"),
        ("struct s { int x; } *p = 0; return p->x; }", "null pointer"),
        ("int zero = 0; return 1 / zero; }", "division by zero"),
        ("int a[2]; a[50] = 0; }", "outside its array"),
        ("main(); }", "stack overflow"),
        ("circle(1, 1, 1); }", "graphics not initialized"),
    ],
)
def test_a_refusal_or_a_fault_names_the_line(second_line, cause, tmp_path):
    name = "test.cpp" if "class" in second_line else "test.c"
    with pytest.raises(RetroError, match=rf"{name}:2: .*{re.escape(cause)}"):
        output_of(tmp_path, "main() {\n" + second_line, name=name)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "no main"), (b"MZ\x90\0\3\0\0\0\xff", "binary file"), (b" " * 2**21, "too large")],
    ids=["empty", "program", "huge"],
)
def test_what_is_no_source_is_refused(data, cause, tmp_path):
    with pytest.raises(RetroError, match=cause):
        output_of(tmp_path, data)
