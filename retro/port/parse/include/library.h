/* Turbo C's whole library, which every program sees whatever it includes. constants.inc is
   made from the Python modules. Keep to one declaration a line: a program's own name displaces the line's.

   A parameter's type says what the call takes: a _text, a block of _bytes, an array of _numbers, or the
   pointer itself. A _new_text is a str that it returns. */
#define far
#define _far
#define huge
#define near
#define cdecl
#define _Cdecl
#define pascal
#define NULL 0
#define __TURBOC__ 0x0201
#define __MSDOS__ 1

#ifdef __cplusplus
/* These were not yet keywords. */
#define bool __own_bool
#define true __own_true
#define false __own_false
extern "C" {
typedef int bool;
enum { false };
enum { true = 1 };
#endif

typedef const void *_text;
typedef const void *_bytes;
typedef const void *_numbers;
typedef char *_new_text;
typedef unsigned size_t;
typedef long time_t;
typedef long clock_t;
typedef struct _FILE FILE;

#include "constants.inc"
#include "graphics.inc"
#include "console.inc"
#include "dos.inc"
#include "standard.inc"
#include "unsupported.inc"

#ifdef __cplusplus
}
#include "streams.inc"
#endif
