#include "tests/ui/driver.h"

#include <poll.h>

#include "ui/screen.h"

void settle(struct driver *driver)
{
	struct pollfd wake = {.fd = jobs_fd(driver->app->jobs), .events = POLLIN};

	for (;;) {
		int timeout = explorer_update(driver->app);

		screen(driver);
		if (timeout < 0 && jobs_idle(driver->app->jobs))
			return;
		poll(&wake, 1, timeout);
	}
}

/* Random keys can spell any path, so a test that wants a report must bring its own writer. */
static bool refuse_report(const char *path, const struct explorer_report *report G_GNUC_UNUSED,
			  struct task *task G_GNUC_UNUSED, GError **error)
{
	return fail(error, ERROR_INPUT, "%s: this test writes no report", path);
}

struct driver *driver_start(const struct explorer_options *options)
{
	struct driver *driver = g_new(struct driver, 1);
	struct explorer_options complete = *options;

	if (!complete.write_report)
		complete.write_report = refuse_report;
	*driver = (struct driver){.app = explorer_new(&complete),
				  .width = 80,
				  .height = 24,
				  .screen = g_string_new(NULL)};
	return driver;
}

struct driver *driver_new(const struct explorer_options *options)
{
	struct driver *driver = driver_start(options);

	settle(driver);
	return driver;
}

struct driver *driver_open(const char *a, const char *b)
{
	return driver_new(&(struct explorer_options){.paths = {a, b}});
}

void driver_free(struct driver *driver)
{
	g_ptr_array_unref(explorer_free(driver->app));
	canvas_clear(&driver->canvas);
	g_string_free(driver->screen, TRUE);
	g_free(driver);
}

void press(struct driver *driver, const char *keys)
{
	g_auto(GStrv) names = g_strsplit(keys, " ", -1);

	for (char **name = names; *name; name++) {
		explorer_key(driver->app, *name);
		settle(driver);
	}
}

void press_at_once(struct driver *driver, const char *keys)
{
	g_auto(GStrv) names = g_strsplit(keys, " ", -1);

	for (char **name = names; *name; name++) {
		explorer_key(driver->app, *name);
		screen(driver);
	}
}

void type_line(struct driver *driver, const char *text)
{
	for (; *text; text = g_utf8_next_char(text)) {
		g_autofree char *key = g_utf8_substring(text, 0, 1);

		press(driver, *text == ' ' ? "Space" : key);
	}
	press(driver, "Enter");
}

const char *screen(struct driver *driver)
{
	GString *out = g_string_assign(driver->screen, "\n");

	screen_draw(driver->app, canvas_reset(&driver->canvas, driver->width, driver->height));
	for (int i = 0; i < driver->width * driver->height; i++) {
		gunichar c = driver->canvas.cells[i].c;

		if (c && (c != ' ' || !g_ascii_isspace(out->str[out->len - 1])))
			g_string_append_unichar(out, c);
		if ((i + 1) % driver->width == 0) {
			g_string_truncate(out, out->len - (out->str[out->len - 1] == ' '));
			g_string_append_c(out, '\n');
		}
	}
	return out->str;
}

const char *cursor_line(struct driver *driver)
{
	char *line = strstr(screen(driver), "\n▶");

	cr_assert(line, "no cursor in:%s", driver->screen->str);
	*strchr(line + 1, '\n') = '\0';
	return line + 1;
}
