/* stdio.h */
FILE *stdin;
FILE *stdout;
FILE *stderr;
int printf(_text format, ...);
int sprintf(char *target, _text format, ...);
int fprintf(FILE *stream, _text format, ...);
int scanf(_text format, ...);
int sscanf(_text string, _text format, ...);
int fscanf(FILE *stream, _text format, ...);
int getchar(void);
char *gets(char *target);
int putchar(char character);
int puts(_text string);
int flushall(void);
int fcloseall(void);
FILE *fopen(_text path, _text mode);
int fclose(FILE *stream);
int feof(FILE *stream);
int ferror(FILE *stream);
int fflush(FILE *stream);
int fgetc(FILE *stream);
int getc(FILE *stream);
int getw(FILE *stream);
int fputc(int value, FILE *stream);
int putc(int value, FILE *stream);
int putw(int value, FILE *stream);
int ungetc(int value, FILE *stream);
char *fgets(char *target, int size, FILE *stream);
int fputs(_text string, FILE *stream);
size_t fread(_bytes block, size_t size, size_t count, FILE *stream);
size_t fwrite(_bytes block, size_t size, size_t count, FILE *stream);
int fseek(FILE *stream, long offset, int origin);
long ftell(FILE *stream);
void rewind(FILE *stream);
int remove(_text path);
int unlink(_text path);
int rename(_text path, _text name);

/* stdlib.h, alloc.h and process.h */
typedef struct { int quot, rem; } div_t;
typedef struct { long quot, rem; } ldiv_t;
void abort(void);
void exit(int status);
void _exit(int status);
int system(_text command);
int abs(int number);
long labs(long number);
div_t div(int dividend, int divisor);
ldiv_t ldiv(long dividend, long divisor);
double atof(_text string);
double strtod(_text string, char **end);
int atoi(_text string);
long atol(_text string);
char *itoa(int number, char *target, int radix);
char *ltoa(long number, char *target, int radix);
char *ultoa(unsigned long number, char *target, int radix);
char *gcvt(double number, int digits, char *target);
int rand(void);
int random(long limit);
void randomize(void);
void srand(unsigned seed);
void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void *realloc(void *block, size_t size);
void *farmalloc(unsigned long size);
void *farcalloc(unsigned long count, unsigned long size);
void free(void *block);
void farfree(void *block);
#ifdef __cplusplus
void qsort(void *base, size_t count, size_t size, int (*compare)(const void *, const void *));
#else
void qsort(void *base, size_t count, size_t size, int (*compare)());
#endif

/* string.h and mem.h */
size_t strlen(_text string);
_new_text strdup(_text string);
char *strcpy(char *target, _text source);
char *strcat(char *target, _text source);
char *strncpy(char *target, _text source, size_t size);
char *strncat(char *target, _text source, size_t size);
char *strupr(char *target);
char *strlwr(char *target);
char *strrev(char *target);
char *strset(char *target, int character);
char *strchr(char *target, int character);
char *strrchr(char *target, int character);
char *strnset(char *target, int character, size_t size);
char *strstr(char *target, _text part);
char *strpbrk(char *target, _text part);
char *strtok(char *target, _text part);
int strcmp(_text first, _text second);
int strcmpi(_text first, _text second);
int stricmp(_text first, _text second);
int strncmp(_text first, _text second, size_t size);
int strncmpi(_text first, _text second, size_t size);
int strnicmp(_text first, _text second, size_t size);
size_t strspn(_text string, _text members);
size_t strcspn(_text string, _text members);
void memset(_bytes block, int byte, size_t size);
void memcpy(_bytes target, _bytes source, size_t size);
void memmove(_bytes target, _bytes source, size_t size);
int memcmp(_bytes first, _bytes second, size_t size);
#define setmem(block, size, byte) memset(block, byte, size)
#define movmem(source, target, size) memmove(target, source, size)

/* ctype.h */
int isalnum(int code);
int isalpha(int code);
int isascii(int code);
int iscntrl(int code);
int isdigit(int code);
int isgraph(int code);
int islower(int code);
int isprint(int code);
int ispunct(int code);
int isspace(int code);
int isupper(int code);
int isxdigit(int code);
int toascii(int code);
int tolower(int code);
int toupper(int code);

/* math.h */
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_E 2.71828182845904523536
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_SQRT2 1.41421356237309504880
#define HUGE_VAL 1.7976931348623157e308
double acos(double x);
double asin(double x);
double atan(double x);
double ceil(double x);
double cos(double x);
double cosh(double x);
double exp(double x);
double fabs(double x);
double floor(double x);
double log(double x);
double log10(double x);
double round(double x);
double sin(double x);
double sinh(double x);
double sqrt(double x);
double tan(double x);
double tanh(double x);
double atan2(double x, double y);
double fmod(double x, double y);
double hypot(double x, double y);
double pow(double x, double y);
double pow10(int exponent);
double ldexp(double x, int exponent);
double frexp(double x, int *exponent);
double modf(double x, double *whole);

/* time.h */
#define CLK_TCK 18.2
#define CLOCKS_PER_SEC CLK_TCK
struct tm { int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst; };
clock_t clock(void);
time_t time(time_t *now);
double difftime(time_t later, time_t earlier);
size_t strftime(char *target, size_t size, _text format, const struct tm *moment);
char *_strdate(char *target);
char *_strtime(char *target);
_new_text asctime(const struct tm *moment);
_new_text ctime(const time_t *seconds);
struct tm *gmtime(const time_t *seconds);
struct tm *localtime(const time_t *seconds);

/* What ports call, and C programs cannot. */
int __own_scanned(void);
int __own_reinterpret(_text given, _text taken, ...);
_new_text __own_shown(double number);
void __own_setprecision(int digits);
void __own_cin_get(char *target, int size, unsigned char end);
void __own_cin_getline(char *target, int size, unsigned char end);
void __own_cin_ignore(int count, int end);
