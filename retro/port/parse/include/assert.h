#define assert(claim) if (claim); else printf("Assertion failed: %s\n", #claim), abort()
