/* goto, switch and statics. */
#include <stdio.h>
int i;
int ticket(void) { static int next = 5; return next++; }
int other(void) { static int next; static char seen[4] = "ab"; seen[0]++; return next += seen[0]; }
void dots(int n) { for (i = 0; i < n; i++) putchar('.'); }
int depth(int n) { return n ? 1 + depth(n - 1) : 0; }
forgetful(int n) { if (n < 2) return 7; else forgetful(n - 1); }

void fall(int n)
{
    switch (n) {
    case 0: printf("a");
    default: printf("b");
    case 2: printf("c"); if (n == 2) break;
    case 3: case 4: printf("d"); break;
    case 5: { printf("e"); case 6: printf("f"); } return;
    case 7: for (;;) { printf("g"); break; } n = 0;
    case 8: printf("h");
    }
    printf(" ");
}

void duff(int n)
{
    int rounds = (n + 2) / 3;
    switch (n % 3) {
    case 0: do { printf("0");
    case 2: printf("2");
    case 1: printf("1"); } while (--rounds > 0);
    }
    printf(" ");
}

void tangle(int n)
{
    if (n & 1) goto inside;
    if (n == 4) goto branch;
top:
    printf("t");
    while (n < 6) {
        printf("w");
inside:
        printf("%d", n++);
        if (n == 3) goto top;
        if (n == 5) goto out;
    }
    if (n > 100) {
branch: printf("b");
        n = 5;
        goto inside;
    } else printf("e");
out:
    printf(" ");
}

main()
{
    int j, k, x = 1;
    for (j = 0; j < 10; j++) fall(j);
    for (j = 1; j < 6; j++) duff(j);
    for (j = 0; j < 8; j++) tangle(j);
    for (j = 0; j < 4; j++)
        for (k = 0; k < 4; k++) {
            switch (k) {
            case 1: continue;
            case 2: if (j == 1) goto next; if (j == 3) goto done; if (j) break; printf("!");
            }
            printf("%d%d ", j, k);
            if (0) { next: printf("n"); break; }
        }
done:
    printf("%d %d\n", j, k);
    ticket(); other(); printf("%d %d\n", ticket(), other());
    for (i = 0; i < 3; i++) { dots(4); printf("%d", i); }
    for (j = 0; j < 3; j++) ;
    for (k = 5; k < 3; k++) ;
    printf("%d %d %d\n", i, j, k);
    k = 4; for (j = 0; j < k; j++) { k--; printf("%d", j); }
    for (j = 0; j < 6; j++) { printf("%d", j); j++; }
    { int x = 2; { int x = 3; printf(" %d", x); } printf("%d", x); } printf("%d\n", x);
    j = 0; do { if (++j & 1) continue; printf("%d", j); } while (j < 5);
    printf(" %d %d\n", depth(3000), forgetful(5));
    return 0;
}
