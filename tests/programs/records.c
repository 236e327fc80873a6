/* Bit fields, unions, structs within structs, and mixed number types. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct card {
    unsigned suit : 2, rank : 4;
    unsigned up : 1;
} deck[4];
union cell {
    int i;
    char c[2];
    long l;
    struct {
        unsigned lo : 4, hi : 4;
    } n;
    float f;
} U[2], V = {258};
struct msg {
    char kind;
    union {
        int n;
        char s[6];
        struct {
            char a, b;
        } p;
    } u;
} M, M2;
struct node {
    int v;
    struct node *next;
} pool[4], *fr;
struct stack {
    int *base, *top;
} S;
struct pt {
    int x, y;
};
struct ln {
    struct pt a, b;
} L[2];
char buf[16];
int cnt[26];
unsigned long seed = 1;
int z;
unsigned rnd() {
    seed = seed * 1103515245L + 12345;
    return seed >> 16 & 0x7fff;
}
void app(struct node **h, struct node *n) {
    while (*h) h = &(*h)->next;
    *h = n;
    n->next = 0;
}
struct pt mk(int x, int y) {
    struct pt p;
    p.x = x;
    p.y = y;
    return p;
}
struct pt *far_end(struct ln *l) { return &l->b; }
void sw(struct pt *a, struct pt *b) {
    struct pt t;
    t = *a;
    *a = *b;
    *b = t;
}
void minmax(int *a, int n, int *lo, int *hi) {
    *lo = *hi = *a;
    while (--n > 0) {
        a++;
        if (*a < *lo) *lo = *a;
        if (*a > *hi) *hi = *a;
    }
}
int divide(int a, int b, int *r) {
    *r = a % b;
    return a / b;
}
void inc(long *p, float *f) {
    ++*p;
    *f += .1;
}
void outer(int *p) {
    int r;
    divide(*p, 3, p);
    divide(9, 5, &r);
    *p += r;
}
char *itob(unsigned n) {
    static char b[17];
    char *p = b + 16;
    *p = 0;
    do *--p = '0' + (n & 1);
    while (n >>= 1);
    return p;
}
int ack(m, n) { return m ? n ? ack(m - 1, ack(m, n - 1)) : ack(m - 1, 1) : n + 1; }
long fact(n) { return n < 2 ? 1 : n * fact(n - 1); }
int gcd(int a, int b) {
    while (b) b ^= a ^= b ^= a %= b;
    return a;
}
void msg(char *f, int n) { printf(f, n); }
main() {
    int i, j, a[] = {4, -9, 30000, 7}, lo, hi, r, *p, **pp;
    long l = 65535;
    float f = 0;
    struct node *h = 0, *n;
    struct pt P, *q;
    char *s, t[8], c;
    unsigned u;
    double d;
    for (i = 0; i < 4; i++) {
        deck[i].suit = i + 2;
        deck[i].rank = i * 7;
        deck[i].up ^= i;
        printf("%d%d%d ", deck[i].suit, deck[i].rank, deck[i].up);
    }
    U[0].l = 0x12345678L;
    U[1] = U[0];
    U[1].n.hi = 15;
    U[1].c[1]--;
    printf("%x %x %lx %d %d\n", U[0].i, U[0].n.lo, U[1].l, V.c[1], sizeof U);
    strcpy(M.u.s, "hey");
    M2 = M;
    M.u.p.b = 'a';
    printf("%s %s %d %d\n", M.u.s, M2.u.s, M2.u.n, strlen(M.u.s));
    for (n = pool; n < pool + 4; n++) {
        n->v = n - pool;
        app(&h, n);
    }
    for (n = h; n; n = n->next) printf("%d", n->v);
    S.top = S.base = malloc(20);
    *S.top++ = 3;
    *S.top++ = 4;
    i = *--S.top;
    printf(" %d %d\n", i, S.top - S.base);
    L[0].a = mk(1, 2);
    L[0].b = mk(3, 4);
    L[1] = L[0];
    q = far_end(L + 1);
    sw(&L[1].a, q);
    P = *q;
    q->x++;
    L[1] = L[0];
    printf("%d %d %d\n", P.x, q->x, mk(5, 6).y);
    minmax(a, 4, &lo, &hi);
    printf("%d %d %d ", lo, hi, hi - lo + hi);
    i = divide(-7, 2, &r);
    printf("%d %d ", i, r);
    inc(&l, &f);
    inc(&l, &f);
    i = 8;
    outer(&i);
    printf("%ld %.8f %d\n", l, f, i);
    printf("%s %d %ld %d\n", itob(-3), ack(2, 3), fact(14), rnd() % 100 + 0);
    for (s = "hello world"; *s; s++)
        if (*s >= 'a') cnt[*s - 'a']++;
    for (i = 0; i < 26; i++)
        if (cnt[i] > 1) printf("%c%d", 'a' + i, cnt[i]);
    p = &z;
    pp = &p;
    **pp = 5;
    *pp = a + 1;
    (*pp)[1] += 30000;
    printf(" %d %d %d\n", z, *p, a[2]);
    msg("%d;", 3);
    msg(z ? "<%x>" : "%d", -1);
    for (c = 'a'; c <= 'e'; c++) putchar(c ^ 32);
    for (c = 5; c--;) t[c] = c["abcdef"];
    t[5] = 0;
    puts(t);
    for (u = 10; u-- > 0;)
        if (u % 4 == 0) printf("%u", u);
    for (d = 1; d < 1e4; d *= 7.5) printf(" %g", d);
    for (l = 1; l < 70000L; l += 30000) printf(" %ld", l);
    for (i = 10; i; i -= 2) j = i;
    printf(" %d\n", j);
    u = 50000;
    i = u;
    l = u;
    printf("%d %ld %ld %u %d %ld\n", i, l, (long)i, u / 7, i / 7, (long)(u * 2) + (i * 2L));
    i = -5;
    printf("%u %d %f %d\n", i / 2u, i % 3u, (double)(unsigned)i, i * 0.5 > -3);
    sprintf(buf, "%d", 1234);
    for (i = j = 0; buf[i]; i++) j += buf[i] - 48;
    sprintf(buf + strlen(buf), "=%d", j);
    memmove(buf + 1, buf, 8);
    buf[0] = 219;
    printf("%s %d %d\n", buf + 1, buf[0], buf[0] == '\333');
    i = 300;
    c = i;
    j = (char)(i * i) + (unsigned char)-i;
    printf("%d %d %c\n", c, j, i + 21);
    i = 32767;
    f = i + 1;
    d = i + 1.0;
    l = i + 1;
    printf("%.0f %.0f %ld %d\n", f, d, l, i + 1 == -32768);
}
