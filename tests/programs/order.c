/* Side effects inside expressions, in Turbo C's order. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int n, a[8], top;
char note[20];
int say(int k) { printf("<%d>", k); return k; }
long far_say(int k) { return say(k); }
int bump(void) { n += 10; return 1; }
int peek_n(int k) { return n * 100 + k; }
int pop(void) { return a[--top]; }
void push(int v) { a[top++] = v; }
int rewrite(void) { strcpy(note, "new"); return 3; }
void three(int x, int y, int z) { printf("%d %d %d\n", x, y, z); }

main()
{
    int i, j, *p;
    three(say(1), say(2), say(3));
    three(say(1) + say(2) * say(3), say(4) - say(5), far_say(6) / far_say(7));
    three(random(100), random(100) - random(100), random(100) + random(10) * random(10));
    three(random(random(50) + 1), random(40000u), 0);
    i = 5; three(i, i++, ++i);
    i = 5; three(i++, i++, i++);
    n = 1; three(n, bump(), n);
    n = 1; i = n + bump(); n = 1; j = n * 2 - bump(); n = 1; n += bump(); three(i, j, n);
    i = 5; j = i++ + i++; three(i, j, 0);
    i = 5; j = i++ + ++i; three(i, j, 0);
    i = 5; j = ++i + ++i; three(i, j, 0);
    i = 1; a[i] = i++; a[i++] = 9; three(a[1], a[2], i);
    a[say(1)] = say(2); a[say(3)] += say(4); three(a[1], a[3], 0);
    push(10); push(3); push(pop() - pop()); three(top, a[0], 0);
    i = 0; j = i++ && say(1); j += i++ || say(2); j += (i-- ? say(3) : say(4)); three(i, j, 0);
    i = 0; if (i++ == 0 || i++ == 5) j = 1; else j = 2; three(i, j, 0);
    i = 3; while (i--) j++; three(i, j, 0);
    i = 0; do j--; while (++i < 3 && j--); three(i, j, 0);
    i = j = n = 7; i += j -= n *= 2; three(i, j, n);
    j = (i = 2, i + 1); i > 1 ? say(5) : say(6); i && say(7); i || say(8); three(i, j, 0);
    p = a; *p++ = 4; *p++ = 5; (*p)++; *--p += 2; three(a[0], a[1], p - a);
    strcpy(note, "old"); printf("%s %d\n", note, rewrite());
    printf("%d %s\n", rewrite(), strcpy(note, "abc"));
    for (i = 0, j = 10; i < j; i++, j--) { if (i == 1) continue; say(i * j); }
    three(i, j, 0);
    return 0;
}
