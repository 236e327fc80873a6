namespace std {}
struct _manipulator { int value; };
extern _manipulator endl;
extern _manipulator flush;
_manipulator setw(int width);
_manipulator setprecision(int digits);

struct ostream {
    ostream &operator<<(char);
    ostream &operator<<(unsigned char);
    ostream &operator<<(int);
    ostream &operator<<(unsigned);
    ostream &operator<<(long);
    ostream &operator<<(unsigned long);
    ostream &operator<<(double);
    ostream &operator<<(long double);
    ostream &operator<<(const void *);
    ostream &operator<<(_manipulator);
    void put(char);
    void precision(int);
    void flush();
};
struct istream {
    template <class T> istream &operator>>(T &);
    template <class T> istream &operator>>(T *const &);
    int get();
    void get(char &);
    void get(char *, int, char = '\n');
    void getline(char *, int, char = '\n');
    void ignore(int = 1, int = -1);
};
extern ostream cout;
extern ostream cerr;
extern istream cin;
