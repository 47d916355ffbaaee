/* The part of the Overview that says where items went, and which totals changed. */
#pragma once

#include "ui/views/views.h"

/* How many lines it would like at this width: 0 if no item differs, or if that is not known yet. */
int overview_items_height(const struct session *session, int width);

/* The area needs 2 lines or more. Moves that do not fit are left out. */
void overview_items_draw(const struct session *session, struct area area);
