libmcfork_a_SOURCES += \
	ui/app.c ui/app.h \
	ui/columns.c ui/columns.h \
	ui/explorer.c ui/explorer.h \
	ui/export.c ui/export.h \
	ui/ignore.c ui/ignore.h \
	ui/keymap.c ui/keymap.h \
	ui/listener.c ui/listener.h \
	ui/loop.c ui/loop.h \
	ui/options.h \
	ui/page.c ui/page.h \
	ui/screen.c ui/screen.h \
	ui/search.c ui/search.h \
	ui/stepping.c ui/stepping.h \
	ui/view.c ui/view.h \
	ui/restore/arming_question.c ui/restore/arming_question.h \
	ui/restore/bridge_session.c ui/restore/bridge_session.h \
	ui/restore/console.c ui/restore/console.h \
	ui/restore/runner.c ui/restore/runner.h \
	ui/restore/supervisor.c ui/restore/supervisor.h \
	ui/session/block_diff.c ui/session/block_diff.h \
	ui/session/descriptions.c ui/session/descriptions.h \
	ui/session/dimensions.c ui/session/dimensions.h \
	ui/session/entities.c ui/session/entities.h \
	ui/session/filter.c ui/session/filter.h \
	ui/session/frames.c ui/session/frames.h \
	ui/session/item_diff.c ui/session/item_diff.h \
	ui/session/job.c ui/session/job.h \
	ui/session/labels.c ui/session/labels.h \
	ui/session/listed_saves.c ui/session/listed_saves.h \
	ui/session/loading.c ui/session/loading.h \
	ui/session/matches.c ui/session/matches.h \
	ui/session/ranking.c ui/session/ranking.h \
	ui/session/results.c ui/session/results.h \
	ui/session/series.c ui/session/series.h \
	ui/session/session.c ui/session/session.h \
	ui/session/side.h \
	ui/session/site_changes.c ui/session/site_changes.h \
	ui/session/snapshot_groups.c ui/session/snapshot_groups.h \
	ui/session/snapshot_list.c ui/session/snapshot_list.h \
	ui/session/state.h \
	ui/session/timeline.c ui/session/timeline.h \
	ui/term/canvas.c ui/term/canvas.h \
	ui/term/plot.c ui/term/plot.h \
	ui/term/prompt.c ui/term/prompt.h \
	ui/term/terminal.c ui/term/terminal.h \
	ui/views/block.c ui/views/block.h \
	ui/views/blocks.c ui/views/blocks.h \
	ui/views/browser.c \
	ui/views/changed_block.c ui/views/changed_block.h \
	ui/views/crowd_rows.c ui/views/crowd_rows.h \
	ui/views/deltas.c \
	ui/views/entity.c \
	ui/views/entity_pane.c ui/views/entity_pane.h \
	ui/views/entity_tree.c ui/views/entity_tree.h \
	ui/views/finding_list.c ui/views/finding_list.h \
	ui/views/help.c \
	ui/views/issues.c \
	ui/views/map.c ui/views/map.h \
	ui/views/map_cells.c ui/views/map_cells.h \
	ui/views/map_draw.c ui/views/map_draw.h \
	ui/views/map_fit.c ui/views/map_fit.h \
	ui/views/map_ground.c ui/views/map_ground.h \
	ui/views/map_jobs.c ui/views/map_jobs.h \
	ui/views/map_places.c ui/views/map_places.h \
	ui/views/map_trails.c ui/views/map_trails.h \
	ui/views/options.c \
	ui/views/order.c \
	ui/views/overview.c \
	ui/views/overview_draw.c ui/views/overview_draw.h \
	ui/views/overview_items.c ui/views/overview_items.h \
	ui/views/overview_sides.c ui/views/overview_sides.h \
	ui/views/overview_verdict.c ui/views/overview_verdict.h \
	ui/views/restore.c \
	ui/views/restore_draw.c ui/views/restore_draw.h \
	ui/views/restore_frames.c ui/views/restore_frames.h \
	ui/views/site.c ui/views/site.h \
	ui/views/site_row.c ui/views/site_row.h \
	ui/views/timeline.c \
	ui/views/timeline_draw.c ui/views/timeline_draw.h \
	ui/views/tree_rows.c ui/views/tree_rows.h \
	ui/views/views.h

test_sources += \
	tests/ui/busy_test.c \
	tests/ui/driver.c tests/ui/driver.h \
	tests/ui/ignore_test.c \
	tests/ui/random_keys_test.c \
	tests/ui/restore/console_test.c \
	tests/ui/restore/replay_test.c \
	tests/ui/restore/restore_test.c \
	tests/ui/session/filter_test.c \
	tests/ui/session/labels_test.c \
	tests/ui/session/loading_test.c \
	tests/ui/session/session_test.c \
	tests/ui/term/canvas_test.c \
	tests/ui/term/terminal_test.c \
	tests/ui/views/blocks_test.c \
	tests/ui/views/browser_test.c \
	tests/ui/views/entity_test.c \
	tests/ui/views/findings_test.c \
	tests/ui/views/map_places_test.c \
	tests/ui/views/map_test.c \
	tests/ui/views/overview_items_test.c \
	tests/ui/views/site_test.c \
	tests/ui/views/timeline_test.c \
	tests/ui/views/views_test.c
