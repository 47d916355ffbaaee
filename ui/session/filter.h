/* The filter, which hides rows in every view and changes nothing else. */
#pragma once

#include "ui/app.h"

void filter_ask(struct app *app);
/* NULL clears it. It takes a reference. */
void filter_set(struct app *app, struct query *query);
/* The forks have changed. */
void filter_again(struct app *app);
