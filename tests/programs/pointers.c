/* Pointers, structs, unions and memory. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef struct { int x, y; } point;
struct shape { char name[8]; point corner[2]; struct shape *next; long id; };
union word { unsigned w; unsigned char b[2]; struct { char lo, hi; } s; };
union real { float f; long bits; };
struct tagged { int kind; union { int n; char *s; } as; };
int grid[3][3] = {{1, 2}, {4, 5, 6}, 7}, shared;
int twice(int n) { return 2 * n; }
int square(int n) { return n * n; }
int (*steps[])(int) = {twice, square};
int apply(int (*f)(int), int n) { return f(n); }
void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }
void xorswap(int *a, int *b) { *a ^= *b; *b ^= *a; *a ^= *b; }
void spy(int *p) { *p = 1; shared += 10; *p += 1; }
void split(int n, int *tens, int *ones) { *tens = n / 10; if (n % 10) *ones = n % 10; }
point moved(point p, int by) { p.x += by; return p; }
int sum(int *p, int n) { int s = 0; while (n--) s += *p++; return s; }
int trace(int m[][3]) { return m[0][0] + m[1][1] + m[2][2]; }
int rising(const void *a, const void *b) { return *(int *)a - *(int *)b; }
int by_y(const void *a, const void *b) { return ((point *)a)->y - ((point *)b)->y; }
void make(struct shape **where) { *where = calloc(1, sizeof **where); (*where)->id = 99; }
int *biggest(int *a, int *b) { return *a > *b ? a : b; }

main()
{
    int a = 1, b = 2, t = 0, o = 8, i, v[5] = {5, 3, 9}, w[5], *p, **rows, edge[2][2];
    point q, r, *at = &q, many[3] = {{1, 30}, {2, 10}, {3, 20}}, *heap;
    struct shape one = {"one", {{1, 2}, {3, 4}}}, two, *made;
    union word u; union real f; struct tagged tag;
    swap(&a, &b); swap(&v[0], &v[2]); xorswap(&v[1], &v[1]); spy(&shared); split(40, &t, &o);
    printf("%d %d %d %d %d %d %d\n", a, b, v[0], v[1], shared, t, o);
    q.x = 1; q.y = 2; r = moved(q, 5); r.y = 0; printf("%d %d %d ", q.x, q.y, r.x);
    q = r; r.x = 50; printf("%d %d\n", at->x, at->y);
    one.next = &one; two = one; two.corner[1].x = 9; two.name[0] = 'O'; two.next->id = 70000;
    printf("%s %s %d %ld %ld %d\n", one.name, two.name, one.corner[1].x, one.id, two.id, sizeof one);
    printf("%d %d %d %d\n", sum(&grid[0][0], 9), sum(grid[1], 4), trace(grid), sum(v + 1, 3));
    for (i = 0; i < 4; i++) edge[0][i] = i + 1;
    printf("%d %d %d %d\n", edge[1][1], apply(steps[1], 200), (*steps[0])(4), steps[0] == twice);
    u.w = 0x80FE; printf("%d %d %d ", u.b[0], u.s.lo, u.s.hi); u.b[1] = 1; u.s.lo++; printf("%x\n", u.w);
    f.f = 1.5; printf("%lx ", f.bits); f.bits += 0x800000; printf("%.1f\n", f.f);
    tag.as.s = "text"; printf("%s\n", tag.as.s);
    memcpy(w, v, sizeof v); memset(v, 1, 4); printf("%d %d %d %d\n", v[1], v[2], w[2], memcmp(v, w, 10) < 0);
    qsort(w, 5, sizeof(int), rising); qsort(many, 3, sizeof(point), by_y);
    printf("%d %d %d %d\n", w[3], w[4], many[0].x, many[2].x);
    memset(&two, 0, sizeof two); printf("%d %d [%s]\n", two.corner[1].x, two.next == NULL, two.name);
    p = malloc(2 * sizeof(int)); p[0] = 7; p[1] = 8; p = realloc(p, 4 * sizeof(int)); p[3] = p[0] + p[1];
    rows = malloc(2 * sizeof(int *)); rows[0] = p; rows[1] = p + 2; printf("%d %d\n", rows[1][1], rows[1][-1]);
    heap = (point *)calloc(3, sizeof(point)); heap[1] = q; heap[2] = heap[1]; heap[1].x++;
    printf("%d %d\n", heap[2].x, (heap + 1)->x); free(heap);
    make(&made); *biggest(&a, &b) = 0; p = &q.y; *p = 6; printf("%ld %d %d %d\n", made->id, a, b, q.y);
    return 0;
}
