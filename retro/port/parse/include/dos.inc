struct WORDREGS { unsigned ax, bx, cx, dx, si, di, cflag, flags; };
struct BYTEREGS { unsigned char al, ah, bl, bh, cl, ch, dl, dh; };
union REGS { struct WORDREGS x; struct BYTEREGS h; };
struct SREGS { unsigned es, cs, ss, ds; };
struct time { unsigned char ti_min, ti_hour, ti_hund, ti_sec; };
struct date { int da_year; char da_day, da_mon; };

int bioskey(int command);
long biostime(int command, long ticks);
/* Waits take a long, so that the call sees a negative one as such. */
void delay(long milliseconds);
void sleep(long seconds);
void getdate(struct date *today);
void gettime(struct time *now);
int int86(int number, union REGS *in, union REGS *out);
void nosound(void);
void sound(unsigned frequency);

/* No service that we emulate reads a segment or an address. */
#define int86x(number, in, out, segments) int86(number, in, out)
#define segread(segments) ((void)0)
#define FP_OFF(pointer) 0
#define FP_SEG(pointer) 0

union REGS _cpu;
#define geninterrupt(number) int86(number, &_cpu, &_cpu)
#define _AX _cpu.x.ax
#define _BX _cpu.x.bx
#define _CX _cpu.x.cx
#define _DX _cpu.x.dx
#define _AL _cpu.h.al
#define _AH _cpu.h.ah
#define _BL _cpu.h.bl
#define _BH _cpu.h.bh
#define _CL _cpu.h.cl
#define _CH _cpu.h.ch
#define _DL _cpu.h.dl
#define _DH _cpu.h.dh
