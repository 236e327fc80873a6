/* Macros, tables, K&R functions and the habits of old textbooks. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ctype.h>
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define ABS(a) ((a) < 0 ? -(a) : (a))
#define LEN(a) (sizeof(a) / sizeof((a)[0]))
#define AT(r, c) (board[(r) * 4 + (c)])
#define NAME "bob"
#define FOREVER for (;;)
#define EACH(i, n) for (i = 0; i < (n); i++)
#define CAT(a, b) a##b
#define N 3
#define M N
typedef enum { A, B = 5, C } kind;
typedef int vec[3];
typedef char str[10];
typedef void (*act)(void);
typedef struct tree {
    int v;
    struct tree *l, *r;
} tree;
struct item {
    char *name;
    act run;
    int cost[2];
};
int board[16];
struct q {
    int d[8];
    int h, t;
} Q;
struct poly {
    int n;
    struct {
        float x, y;
    } p[4];
    char tag[3][4];
} Z = {2, {{1, 2}, {3, 4}}, {"a", "bc"}};
void hi() { printf("hi "); }
void ho();
struct item menu[] = {{"one", hi, {1, 2}}, {NAME "!", ho}, {0}};
void ho() { printf("ho "); }
int *gp = &board[3];
char *gs = NAME;
int *ptrs[] = {&board[1], board + 2};
tree *ins(tree *t, int v) {
    if (!t) {
        t = (tree *)malloc(sizeof(tree));
        t->v = v;
        t->l = t->r = NULL;
        return t;
    }
    if (v < t->v)
        t->l = ins(t->l, v);
    else
        t->r = ins(t->r, v);
    return t;
}
void walk(tree *t, void (*f)()) {
    if (t) {
        walk(t->l, f);
        (*f)(t->v);
        walk(t->r, f);
    }
}
void pr(v) { printf("%d,", v); }
void enq(struct q *q, int v) { q->d[q->t++ % 8] = v; }
deq(struct q *q) { return q->d[q->h++ % 8]; }
void cross(vec a, vec b, vec c) { c[0] = a[1] * b[2] - a[2] * b[1]; }
void rev(char *s) {
    char *e = s + strlen(s) - 1, t;
    for (; s < e; s++, e--) t = *s, *s = *e, *e = t;
}
void sortn(str a[], int n) {
    int i, j;
    str t;
    for (i = 0; i < n; i++)
        for (j = i + 1; j < n; j++)
            if (strcmp(a[i], a[j]) > 0) {
                strcpy(t, a[i]);
                strcpy(a[i], a[j]);
                strcpy(a[j], t);
            }
}
void sortp(char **a, int n) {
    char *t;
    if (n < 2) return;
    if (strcmp(*a, a[1]) > 0) {
        t = *a;
        *a = a[1];
        a[1] = t;
    }
    sortp(a + 1, n - 1);
}
char *skip(char *s) {
    while (isspace(*s)) ++s;
    return s;
}
char *src;
int term();
int expr() {
    int v = term();
    while (*src == '+' || *src == '-') v = *src++ == '+' ? v + term() : v - term();
    return v;
}
int term() {
    int v = 0;
    if (*src == '(') {
        src++;
        v = expr();
        src++;
        return v;
    }
    while (isdigit(*src)) v = v * 10 + *src++ - '0';
    return v;
}
float avg(a, n)
float a[];
int n;
{
    float s = 0;
    int i;
    for (i = 0; i < n; i++) s += a[i];
    return s / n;
}
double kr(x, c)
float x;
char c;
{
    return x + c;
}
void addr(int v) {
    int *p = &v;
    *p += 1;
    printf("%d ", v);
}
void perm(char *s, int k) {
    int i;
    char t;
    if (!s[k]) {
        printf("%s ", s);
        return;
    }
    for (i = k; s[i]; i++) {
        t = s[k];
        s[k] = s[i];
        s[i] = t;
        perm(s, k + 1);
        t = s[k];
        s[k] = s[i];
        s[i] = t;
    }
}
int (*pick(int k))() { return k ? expr : term; }
main() {
    int i, j, CAT(x, y) = 4, cube[2][2][2], (*row)[3], m[2][3] = {1, 2, 3, 4, 5, 6}, *p;
    vec a = {1, 2, 3}, b = {4, 5, 6}, c;
    tree *t = 0;
    kind k = C;
    struct item *it;
    str names[3] = {"pear", "fig", "apple"};
    char *ps[] = {"z", "y", "x"}, w[20] = "hello", (*pn)[10] = names;
    float fs[] = {.1, .2, .4};
    struct poly Y;
    unsigned char u8[3];
    long L[3];
    for (it = menu; it->name; it++) {
        printf("%s %d ", it->name, it->cost[1]);
        it->run();
    }
    EACH(i, 7) t = ins(t, i * 5 % 7);
    walk(t, pr);
    EACH(i, M + 7) {
        enq(&Q, i * i);
        if (i & 1) printf("%d ", deq(&Q));
    }
    AT(0, 3) = 9;
    AT(0, 1)++;
    *ptrs[1] = AT(0, 3) + 1;
    printf("\n%d %d %d %s %d %d %d\n", *gp, *ptrs[0], gp[-1], gs, LEN(menu), k, xy);
    i = 3;
    j = MAX(i++, 2);
    printf("%d %d %d %.1f %d\n", i, j, ABS(i - 9), MAX(fs[0], i), MAX(ABS(-j), ABS(i * 300 * 100)));
    cross(a, b, c);
    rev(w);
    sortn(names, 3);
    sortp(ps, 3);
    printf("%d %s %s %s %s %c %s|\n", c[0], w, names[0], ps[0], pn[1], pn[2][1], skip("  x"));
    src = "12+(30-4)-1";
    printf("%d ", expr());
    src = "7+1";
    printf("%d %.9f %.9f\n", (*pick(0))(), avg(fs, 3), kr(.1, 300));
    addr(4);
    strcpy(w, "abc");
    perm(w, 0);
    Y = Z;
    Y.p[1].x *= 2;
    Y.tag[1][0] = 'B';
    strcpy(Y.tag[2], Z.tag[0]);
    printf("\n%.1f %.1f %s %s %s %d\n", Y.p[1].x, Z.p[1].x, Y.tag[1], Z.tag[1], Y.tag[2], sizeof Y);
    EACH(i, 8) cube[i / 4][i / 2 % 2][i % 2] = i;
    row = m;
    row++;
    p = cube[1][0];
    printf("%d %d %d %d ", (*row)[1], *(*(m + 1) + 2), p[3], **m);
    p = (int *)cube;
    printf("%d %d\n", p[6], 2 [a]);
    i = 0;
    FOREVER {
        if (++i > 3) break;
    }
    u8[0] = -1;
    u8[1] = u8[0] + 2;
    u8[2] = u8[0] >> 4;
    L[0] = 1L << 20;
    L[1] = L[0] * L[0] + u8[0] * u8[0];
    printf("%d %d %d %ld %-4s|%5.2s|%c%%%3c\n", i, u8[1], u8[2], L[1], "a", "xyz", 65 + 256, 'b');
    i = 5;
    i = -i;
    j = - -i;
    i <<= 2;
    j %= 3;
    printf("%d %d %d %d %d\n", i, j, !i + !!j, ~i & 0xF0 | 3 ^ 1, (i, j));
}
