/* Strings, whole and in pieces, and files. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ctype.h>
struct entry { char name[10]; int age; float score; };
char title[20] = "first", names[3][8] = {"ann", "bo"}, *days[] = {"mon", "tue"};
void show(char *s) { strcpy(title, "second"); printf("%s\n", s); }
void fill(char *s) { sprintf(s, "%03d", 7); }
char *label(int n) { static char text[8]; sprintf(text, "#%d", n); return text; }
int length(char *s) { char *p = s; while (*p) p++; return p - s; }
void copy(char *to, char *from) { while (*to++ = *from++); }

main()
{
    char a[30], b[30], line[40], *p, *first, c, len[4] = {'o', 'k'}, str[3] = "abc";
    int i, n = -1, m = -1;
    float x;
    FILE *f;
    struct entry out[2] = {{"eve", 30, 1.5}, {"max", -4, 2.25}}, in;
    show(title); fill(a); strcat(a, "x"); strcpy(b, a); a[0] = '9'; printf("%s %s %d\n", a, b, length(b));
    first = label(1); p = label(2); printf("%s %s\n", first, p);
    strcpy(names[2], names[0]); strcat(names[2], days[1]); strupr(names[1]);
    printf("%s %s %d %d %s %c\n", names[2], names[1], strcmp("a", "c"), stricmp("aB", "Ab"), len, str[2]);
    strcpy(line, "one, two,,three");
    for (p = strtok(line, ", "); p; p = strtok(NULL, ", ")) printf("[%s]", p);
    copy(a, "hello world"); p = strchr(a, ' '); *p = 0;
    printf(" %s %s %d %s %d\n", a, p + 1, strstr(a, "ll") - a, strrev(a + 6), strrchr(a, 'z') == NULL);
    strncpy(a, "HE", 2); strncat(a, "!!!", 2); printf("%s %s %s %c\n", a, &a[3], itoa(-255, b, 16), "xyz"[1]);
    n = sprintf(b, "%c%s", 'q', "\"\\\t{}%"); printf("%d %s %d\n", n, b, strlen("a\0b"));
    printf("%d ", sscanf("12 x", "%d %d", &n, &m)); printf("%d %d\n", n, m);
    sscanf("ab 1.5 z", "%s %f %c", a, &x, &c); printf("%s %.1f %c\n", a, x, toupper(c));

    f = fopen("data.txt", "w"); fprintf(f, "3 4\nline two\n"); fputs("end", f); fputc('\n', f); fclose(f);
    f = fopen("DATA.TXT", "a"); fputs("5", f); fclose(f);
    f = fopen("Data.txt", "r"); fscanf(f, "%d%d", &n, &m); printf("%d %d %ld ", n, m, ftell(f));
    while (fgets(line, 6, f)) printf("<%s>", line);
    printf("%d %d\n", feof(f) != 0, fscanf(f, "%d", &n));
    rewind(f); for (i = 0; (c = getc(f)) != EOF; i++); fclose(f);
    f = fopen("data.txt", "rb"); fseek(f, 0, SEEK_END); printf("%d %ld\n", i, ftell(f)); fclose(f);
    f = fopen("data.bin", "w+b"); fwrite(out, sizeof out[0], 2, f); fwrite(&m, 2, 1, f); rewind(f);
    while (fread(&in, sizeof in, 1, f) == 1) printf("%s %d %.2f|", in.name, in.age, in.score);
    fseek(f, -2, SEEK_END); fread(&n, 2, 1, f); fseek(f, 26, SEEK_SET); printf("%d %d\n", n, getw(f)); fclose(f);
    printf("%d ", rename("data.bin", "data.txt")); printf("%d ", remove("data.txt"));
    printf("%d ", remove("data.bin")); printf("%d\n", fopen("data.txt", "r") == NULL);
    return 0;
}
