libmcfork_a_SOURCES += \
	src/fork/batch.c src/fork/batch.h \
	src/fork/catalog.c src/fork/catalog.h \
	src/fork/copy.c src/fork/copy.h \
	src/fork/crowds.c src/fork/crowds.h \
	src/fork/fork.c src/fork/fork.h \
	src/fork/index.c src/fork/index.h \
	src/fork/issue.c src/fork/issue.h \
	src/fork/line.c src/fork/line.h \
	src/fork/load.c src/fork/load.h \
	src/fork/meta.c src/fork/meta.h \
	src/fork/order.c src/fork/order.h \
	src/fork/order_hash.c src/fork/order_hash.h \
	src/fork/scan.c src/fork/scan.h \
	src/fork/source.c src/fork/source.h \
	src/fork/store.c src/fork/store.h \
	src/fork/subset.c src/fork/subset.h \
	src/fork/subset_save.c src/fork/subset_save.h \
	src/fork/table.c src/fork/table.h \
	src/fork/write.c src/fork/write.h

test_sources += \
	tests/fork/agreement.c tests/fork/agreement.h \
	tests/fork/catalog_test.c \
	tests/fork/crowds_test.c \
	tests/fork/load_test.c \
	tests/fork/scan_test.c \
	tests/fork/validate_test.c \
	tests/fork/write_test.c
