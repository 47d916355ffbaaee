#include "ui/app.h"

struct view *app_view(struct app *app)
{
	struct view *view = app->forks[A] ? app->tabs->pdata[app->tab] : NULL;

	if (app->overlays->len)
		view = app->overlays->pdata[app->overlays->len - 1];
	if (view && view->stale) {
		view->stale = false;
		if (view->ops->reset)
			view->ops->reset(view);
	}
	return view;
}

struct view *app_show(struct app *app, const struct view_ops *ops)
{
	g_ptr_array_set_size(app->overlays, 0);
	for (guint i = 0; i < app->tabs->len; i++)
		if (((struct view *)app->tabs->pdata[i])->ops == ops)
			app->tab = i;
	return app_view(app);
}

struct view *app_push(struct app *app, const struct view_ops *ops)
{
	struct view *view = view_new(ops, app);

	g_ptr_array_add(app->overlays, view);
	return view;
}

bool app_pop(struct app *app)
{
	if (!app->overlays->len)
		return false;
	g_ptr_array_set_size(app->overlays, (int)app->overlays->len - 1);
	return true;
}

void app_say(struct app *app, unsigned style, const char *format, ...)
{
	va_list args;

	g_free(app->message);
	va_start(args, format);
	app->message = g_strdup_vprintf(format, args);
	va_end(args);
	app->message_style = style;
}

const char *app_busy(const struct app *app)
{
	for (guint i = 0; i < app->tabs->len; i++) {
		const struct view *view = app->tabs->pdata[i];

		if (view->ops->busy && view->ops->busy(view))
			return view->ops->busy(view);
	}
	return NULL;
}

struct subject app_subject(const struct app *app, enum side side, uint32_t index)
{
	const struct comparison *comparison = app->comparison;
	struct subject subject = NO_SUBJECT;

	subject.index[side] = index;
	if (comparison && index != NO_INDEX)
		subject.index[!side] = (side == A ? comparison->in_b : comparison->in_a)[index];
	return subject;
}
