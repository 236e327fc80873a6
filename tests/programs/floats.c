/* Where a float is rounded, and where it is not. */
#include <stdio.h>
#include <math.h>
#include <stdlib.h>
#define PI 3.14159
float third(void) { return 1.0 / 3; }
float same(float x) { return x; }
double area(double r) { return PI * r * r; }
struct point { float x; double y; } p = {0.1, 0.1};
float series[3] = {0.7, 1e-3, 16777217};

main()
{
    float f, sum = 0, g = 0.1;
    double d = 1, whole;
    int i, n = 0;
    long l = 16777217;
    for (f = 0; f <= 1; f += 0.1) n++;
    printf("%d %.9f\n", n, f);
    for (i = 0; i < 1000; i++) sum += 0.01;
    printf("%.7f %d %d\n", sum, g == 0.1, g == (float)0.1);
    printf("%.10f %.10f %.10f\n", third(), same(0.2), area(2));
    printf("%.10f %.10f %.10f %.1f\n", p.x, p.y, series[0], series[2]);
    f = l; printf("%.1f %.1f %.10f\n", f, (float)l, (float)p.y);
    for (i = 1; i <= 25; i++) d *= i;
    printf("%.0f %d\n", d / 1e12, d > 1e25);
    i = 7; i *= 1.5; n = -7; n /= 2.0; d = 1e9; l = d * 3; printf("%d %d %ld\n", i, n, l);
    d = 40000.7; i = d; printf("%d %u %d\n", i, (unsigned)d, (char)d);
    i = 5; f = i / 2; g = i / 2.0; d = (float)i / 2; printf("%.2f %.2f %.2f\n", f, g, d);
    printf("%d %d %d\n", (int)(100 * sin(M_PI / 6)), (int)(100 * cos(M_PI / 3)), (int)pow(10, 2));
    for (i = 0; i <= 360; i += 30) printf("%d,%d ", (int)(100 * sin(i * M_PI / 180)), (int)(100 * cos(i * (M_PI / 180))));
    printf("\n%.1f %.1f %.1f %.1f\n", floor(-2.5), ceil(-2.5), fmod(-7, 2), ceil(2.1) / 2);
    d = modf(3.75, &whole); printf("%.2f %.2f ", d, whole);
    d = frexp(48, &i); printf("%.2f %d %d\n", d, i, abs(-2.7));
    f = 16777216; f++; g = 3; g = g / 7 * 7; printf("%.1f %.9f\n", f, g);
    d = 11 * M_PI / 180; whole = 11; printf("%d %d\n", d == whole * M_PI / 180, 3.14 / 180 * 180 == 3.14);
    f = 0; g = 5 / f; printf("%d %d %.1f\n", g > 1e30, -5 / f < 0, 1 / g + atan(g));
    printf("%.3f %d %ld\n", atof("2.5e1x"), atoi("70000"), atol(" -70000"));
    return 0;
}
