#include "ui/term/terminal.h"

#include <curses.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#define ESCAPE_DELAY_MS 25

struct terminal {
	SCREEN *screen;
	bool colour;
};

/* These are mid tones, which show on light and dark backgrounds alike. */
static const struct {
	short of_256, of_8;
} palette[ROLE_COUNT] = {
	[PLAIN] = {-1, -1},
	[QUIET] = {67, -1},
	[ACCENT] = {31, COLOR_CYAN},
	[SIDE_A] = {33, COLOR_CYAN},
	[SIDE_B] = {133, COLOR_MAGENTA},
	[GOOD] = {29, COLOR_GREEN},
	[BAD] = {197, COLOR_RED},
	[CHANGED] = {166, COLOR_MAGENTA},
	[WATER] = {68, COLOR_BLUE},
	[GRASS] = {101, COLOR_GREEN},
	[TREES] = {65, COLOR_GREEN},
	[SAND] = {143, COLOR_YELLOW},
	[ROCK] = {245, -1},
	[LAVA] = {131, COLOR_RED},
	[BUILT] = {137, COLOR_YELLOW},
};

static const struct {
	bool function; /* one of curses' KEY_ codes, not a character */
	wint_t code;
	const char *name;
} key_names[] = {
	{true, KEY_UP, "Up"},	    {true, KEY_DOWN, "Down"},	{true, KEY_LEFT, "Left"},
	{true, KEY_RIGHT, "Right"}, {true, KEY_PPAGE, "PgUp"},	{true, KEY_NPAGE, "PgDn"},
	{true, KEY_HOME, "Home"},   {true, KEY_END, "End"},	{true, KEY_BTAB, "S-Tab"},
	{true, KEY_ENTER, "Enter"}, {true, KEY_DC, "Delete"},	{true, KEY_BACKSPACE, "Backspace"},
	{true, KEY_F(1), "F1"},	    {false, '\r', "Enter"},	{false, '\n', "Enter"},
	{false, '\t', "Tab"},	    {false, ' ', "Space"},	{false, 27, "Esc"},
	{false, 127, "Backspace"},  {false, '\b', "Backspace"},
};

static const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP};

/* A crash handler may not call curses, so what it needs is kept here. */
static struct {
	struct termios modes;
	char bytes[256];
	struct sigaction previous[G_N_ELEMENTS(crashes)];
} crash_cleanup;

static void release_crashes(void)
{
	for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++)
		sigaction(crashes[i], &crash_cleanup.previous[i], NULL);
}

static void on_crash(int number)
{
	if (write(STDOUT_FILENO, crash_cleanup.bytes, strlen(crash_cleanup.bytes)) >= 0)
		tcsetattr(STDIN_FILENO, TCSANOW, &crash_cleanup.modes);
	release_crashes();
	raise(number);
}

static void catch_crashes(bool mouse)
{
	static const char *const undo[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
	struct sigaction action = {.sa_handler = on_crash};

	g_strlcpy(crash_cleanup.bytes, mouse ? "\033[?1006;1000l" : "",
		  sizeof(crash_cleanup.bytes));
	for (size_t i = 0; i < G_N_ELEMENTS(undo); i++)
		if (tigetstr(undo[i]))
			g_strlcat(crash_cleanup.bytes, tigetstr(undo[i]),
				  sizeof(crash_cleanup.bytes));
	for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++)
		sigaction(crashes[i], &action, &crash_cleanup.previous[i]);
}

static bool start_colours(void)
{
	const char *no_colour = g_getenv("NO_COLOR");

	if ((no_colour && *no_colour) || !has_colors() || start_color() == ERR ||
	    use_default_colors() == ERR)
		return false;
	for (int role = PLAIN + 1; role < ROLE_COUNT; role++)
		init_pair(role, COLORS == 256 ? palette[role].of_256 : palette[role].of_8, -1);
	return true;
}

struct terminal *terminal_open(bool mouse, GError **error)
{
	struct terminal terminal = {0};

	tcgetattr(STDIN_FILENO, &crash_cleanup.modes);
	terminal.screen = newterm(NULL, stdout, stdin);
	if (!terminal.screen || !tigetstr("cup")) {
		if (terminal.screen)
			endwin();
		fail(error, ERROR_INPUT,
		     "TERM=%s cannot show the explorer; inspect and diff print reports",
		     g_getenv("TERM") ? g_getenv("TERM") : "");
		return NULL;
	}
	/* The event loop handles Ctrl-Z, at a moment when no screen is half drawn. */
	signal(SIGTSTP, SIG_DFL);
	catch_crashes(mouse);
	if (mouse) {
		mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
		mouseinterval(0);
	}
	cbreak();
	noecho();
	nonl();
	curs_set(0);
	keypad(stdscr, TRUE);
	nodelay(stdscr, TRUE);
	set_escdelay(ESCAPE_DELAY_MS);
	terminal.colour = start_colours();
	return g_memdup2(&terminal, sizeof(terminal));
}

void terminal_close(struct terminal *terminal)
{
	endwin();
	delscreen(terminal->screen);
	release_crashes();
	g_free(terminal);
}

bool terminal_is_ascii(void)
{
	return !g_get_charset(NULL);
}

struct area terminal_blank_canvas(struct canvas *canvas)
{
	return canvas_reset(canvas, COLS, LINES);
}

void terminal_show(const struct terminal *terminal, const struct canvas *canvas)
{
	erase();
	for (int i = 0; i < canvas->width * canvas->height; i++) {
		const struct cell *cell = &canvas->cells[i];
		const wchar_t text[] = {(wchar_t)cell->c, (wchar_t)cell->accent, 0};
		attr_t attributes = (cell->style & BOLD ? A_BOLD : A_NORMAL) |
				    (cell->style & REVERSE ? A_REVERSE : A_NORMAL);
		cchar_t drawn;

		if (!cell->c || (cell->c == ' ' && !(cell->style & REVERSE)))
			continue;
		setcchar(&drawn, text, attributes, terminal->colour ? cell->style & ROLE_MASK : 0,
			 NULL);
		mvadd_wch(i / canvas->width, i % canvas->width, &drawn);
	}
	refresh();
}

void terminal_refit(void)
{
	struct winsize size;

	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
		resize_term(size.ws_row, size.ws_col);
	clearok(curscr, TRUE);
}

void terminal_suspend(void)
{
	sigset_t stop, before;

	endwin();
	sigemptyset(&stop);
	sigaddset(&stop, SIGTSTP);
	pthread_sigmask(SIG_UNBLOCK, &stop, &before);
	raise(SIGTSTP);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	terminal_refit();
}

static const char *read_mouse(struct key_event *input)
{
	MEVENT event;

	if (getmouse(&event) != OK)
		return "";
	input->x = event.x;
	input->y = event.y;
	if (event.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED))
		return event.bstate & BUTTON4_PRESSED ? "WheelUp" : "WheelDown";
	return event.bstate & BUTTON1_PRESSED ? "Click" : "";
}

static void name_key(bool function, wint_t code, struct key_event *input)
{
	const char *name = function && code == KEY_MOUSE ? read_mouse(input) : NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(key_names); i++)
		if (key_names[i].function == function && key_names[i].code == code)
			name = key_names[i].name;
	if (name)
		g_strlcpy(input->name, name, sizeof(input->name));
	else if (!function && code < ' ')
		g_snprintf(input->name, sizeof(input->name), "C-%c",
			   g_ascii_tolower((char)('@' + code)));
	else if (!function)
		g_unichar_to_utf8(code, input->name);
}

/*
 * After an Esc: drops the rest of a sequence that terminfo does not list, such as Ctrl-Up's under
 * TERM=screen, whose bytes would otherwise act as keys.
 */
static bool skip_unknown_sequence(void)
{
	int opener = getch(), next = opener == '[' ? getch() : ERR;

	if (next < '0' || next > '?') {
		if (next != ERR)
			ungetch(next);
		if (opener != ERR)
			ungetch(opener);
		return false;
	}
	while (next >= ' ' && next < '@')
		next = getch();
	return true;
}

bool terminal_read(struct key_event *input)
{
	*input = (struct key_event){0};
	while (!input->name[0]) {
		wint_t code;
		int kind = get_wch(&code);

		if (kind == ERR)
			return false;
		if (kind == OK && code == '\033' && skip_unknown_sequence())
			continue;
		name_key(kind == KEY_CODE_YES, code, input);
	}
	return true;
}

void terminal_copy(const char *text)
{
	g_autofree char *encoded = g_base64_encode((const guchar *)text, strlen(text));

	printf("\033]52;c;%s\a", encoded);
	fflush(stdout);
}
