/* To add a view, write its file, declare it here and list it in explorer.c. */
#pragma once

#include "ui/app.h"
#include "ui/columns.h"

extern const struct view_ops overview_view, order_view, deltas_view, restore_view, map_view,
	blocks_view, issues_view, timeline_view, browser_view, entity_details_view, help_view,
	options_view;
