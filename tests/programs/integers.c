/* The ends of the integer types, wherever a value can pass. */
#include <stdio.h>
#include <stdlib.h>
#include <ctype.h>
#include <limits.h>
#define BIG 20000
#define TWICE (BIG + BIG)
#define BARE BIG + BIG
enum level { LOW = -2, MID, HIGH = 300 };
int total, table[4];
unsigned char small;
struct bits { unsigned a : 3; int b : 4; unsigned c : 9; } packed;
int half(int n) { return n / 2; }
char narrow(int n) { return n; }
long wide(long n) { return n * 3; }
unsigned gray(unsigned n) { return n ^ n >> 1; }
int fib(int n) { int a = 0, b = 1, t; while (n--) { t = a + b; a = b; b = t; } return a; }
void add(int n) { total += n; }
int sign(n) { return n < 0 ? -1 : n > 0; }

main()
{
    int i, j, k = 0;
    unsigned u;
    long l;
    unsigned long h = 5381;
    char c, s[4];
    signed char sc = 127;
    printf("%d %d %ld %ld\n", TWICE, BARE * 2, (long)TWICE, (long)BIG + BIG);
    printf("%d %d %d %ld\n", half(30000 + 30000), narrow(200), narrow(-200), wide(1000000000L));
    printf("%d %d %u %d\n", fib(24), fib(30) / 7, gray(-1), sign(fib(24)));
    for (i = 0; i < 5; i++) add(15000);
    printf("%d %d %ld\n", total, total < 0, total + 0L);
    for (i = 32760, j = 0; i > 0; i++) j++;
    printf("%d %d\n", i, j);
    for (i = 0, j = 0; i >= 0 && i < 32767; i += 1000) j++;
    printf("%d %d\n", i, j);
    for (c = 120, j = 0; c > 0; c += 2) j++;
    for (u = 3; u < 10; u--) j += 10;
    for (small = 250; small >= 250; small++) j += 100;
    printf("%d %u %d %d\n", c, u, small, j);
    for (i = -7; i <= 7; i += 7)
        for (j = -2; j <= 2; j += 4) printf("%d %d %d|", i / j, i % j, i % j == 0);
    i = -1; u = 1; l = -1;
    printf("\n%d %d %d %ld %ld\n", i < u, l < u, i / u == 65535u, i + u + l, (long)(unsigned)i);
    printf("%d %d %u %d %d\n", i >> 3, i << 15, (unsigned)i >> 3, ~u, -u > 0);
    j = 17; printf("%d %ld %d\n", 1 << j, 1L << j, 0x8000 >> 15);
    for (i = 0; i < 40; i++) h = h * 33 + i;
    printf("%lu %lx %d %lu\n", h, h >> 4, (int)h, h % 1000);
    s[0] = 200; s[1] = -56; s[2] = s[0] + s[1]; c = s[0];
    printf("%d %d %d %d %d %d\n", s[0], s[0] == s[1], s[2], s[0] == 200, c >> 1, (unsigned char)s[1]);
    sc++; small = -1; small >>= 1; c = 'a'; c *= 3; c /= 2;
    printf("%d %d %d\n", sc, small, c);
    table[1] = 32767; table[1]++; table[2] = table[1] / -3; table[3] = table[1] - 1 > 0;
    printf("%d %d %d\n", table[1], table[2], table[3]);
    packed.a = 9; packed.b = 9; packed.c = -1; packed.a--; packed.a--;
    printf("%d %d %d %d\n", packed.a, packed.b, packed.c, packed.b / 2);
    printf("%d %d %d %ld %d\n", abs(INT_MIN), abs(-70000L), abs(LOW) + MID, labs(-70000L), HIGH * HIGH / 2);
    printf("%d %d %d %d\n", isdigit('1'), isalpha('a'), isspace(' '), isupper('A') + ispunct('!'));
    k = 256; k *= k; printf("%d %d %d\n", !k, k == 0, k ? 1 : 2);
    k = 181; printf("%d %d %.1f\n", k * k > 0, (k + 1) * (k + 1) > 0, (k + 1) * (k + 1) / 2.0);
    printf("%d %d %d %d\n", sizeof(long), sizeof packed, sizeof table / sizeof table[0], sizeof(int) - 3 > 0);
    printf("%d %d %d %o %d\n", '\377', 'ab', 0777, 0777, 40000 > 0);
    l = 70000; printf("%d %d|", l, 5); printf("%d\n", 2.5);
    srand(3); i = rand() * 2; printf("%d %d %d\n", i, i < 0, random(100) * 1000 / 1000);
    return 0;
}
