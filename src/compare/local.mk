libmcfork_a_SOURCES += \
	src/compare/align.c src/compare/align.h \
	src/compare/block_rules.c src/compare/block_rules.h \
	src/compare/blocks.c src/compare/blocks.h \
	src/compare/cell_pairs.c src/compare/cell_pairs.h \
	src/compare/changes.c src/compare/changes.h \
	src/compare/chunks.c src/compare/chunks.h \
	src/compare/compare.c src/compare/compare.h \
	src/compare/diff_scope.c src/compare/diff_scope.h \
	src/compare/diff_verdict.c src/compare/diff_verdict.h \
	src/compare/findings.c src/compare/findings.h \
	src/compare/generated.c src/compare/generated.h \
	src/compare/ignores.c src/compare/ignores.h \
	src/compare/item_moves.c src/compare/item_moves.h \
	src/compare/item_scan.c src/compare/item_scan.h \
	src/compare/item_tally.c src/compare/item_tally.h \
	src/compare/items.c src/compare/items.h \
	src/compare/likeness.c src/compare/likeness.h \
	src/compare/nbt_changes.c src/compare/nbt_changes.h \
	src/compare/nearest.c src/compare/nearest.h \
	src/compare/partners.c src/compare/partners.h \
	src/compare/phrases.c src/compare/phrases.h \
	src/compare/point_tree.c src/compare/point_tree.h \
	src/compare/region_pairs.c src/compare/region_pairs.h \
	src/compare/repeats.c src/compare/repeats.h \
	src/compare/riding.c src/compare/riding.h \
	src/compare/rules.c src/compare/rules.h \
	src/compare/save_coverage.c src/compare/save_coverage.h \
	src/compare/site_details.c src/compare/site_details.h \
	src/compare/sites.c src/compare/sites.h \
	src/compare/trees.c src/compare/trees.h

test_sources += \
	tests/compare/align_test.c \
	tests/compare/compare_test.c \
	tests/compare/generated_test.c \
	tests/compare/nbt_changes_test.c \
	tests/compare/nearest_test.c \
	tests/compare/phrases_test.c \
	tests/compare/riding_test.c \
	tests/compare/sites_test.c
