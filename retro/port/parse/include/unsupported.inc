#ifdef __cplusplus
#define __ANY ...
#else
#define __ANY
#endif
#define __REFUSE(message) _Pragma(#message)
#define asm __REFUSE(GCC error "inline assembly is not supported")
#define _asm asm
#define __asm asm
#define interrupt __REFUSE(GCC error "interrupt handlers are not supported")
#define _interrupt interrupt

#define __NO_HARDWARE __attribute__((unavailable("hardware ports are not supported")))
int inp(__ANY) __NO_HARDWARE;
int inport(__ANY) __NO_HARDWARE;
int inportb(__ANY) __NO_HARDWARE;
int outp(__ANY) __NO_HARDWARE;
int outport(__ANY) __NO_HARDWARE;
int outportb(__ANY) __NO_HARDWARE;

#define __NO_INTERRUPT __attribute__((unavailable("interrupt handlers are not supported")))
int getvect(__ANY) __NO_INTERRUPT;
int setvect(__ANY) __NO_INTERRUPT;
int keep(__ANY) __NO_INTERRUPT;
int enable(__ANY) __NO_INTERRUPT;
int disable(__ANY) __NO_INTERRUPT;

#define __NO_FIXED __attribute__((unavailable("fixed addresses are not supported")))
int MK_FP(__ANY) __NO_FIXED;
int peek(__ANY) __NO_FIXED;
int peekb(__ANY) __NO_FIXED;
int poke(__ANY) __NO_FIXED;
int pokeb(__ANY) __NO_FIXED;
int movedata(__ANY) __NO_FIXED;

#define __NO_VARIABLE __attribute__((unavailable("variable argument lists are not supported")))
int va_start(__ANY) __NO_VARIABLE;

#define __NO_DRIVERS __attribute__((unavailable("other graphics drivers are not supported")))
int installuserdriver(__ANY) __NO_DRIVERS;
