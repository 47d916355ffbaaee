libmcfork_a_SOURCES += \
	src/registry/attributes.c src/registry/attributes.h \
	src/registry/block_properties.c src/registry/block_properties.h \
	src/registry/block_state.c src/registry/block_state.h \
	src/registry/bounds.h \
	src/registry/enchantments.c src/registry/enchantments.h \
	src/registry/entity_types.c src/registry/entity_types.h \
	src/registry/ground.c src/registry/ground.h \
	src/registry/id.c src/registry/id.h \
	src/registry/id_families.c src/registry/id_families.h \
	src/registry/items.c src/registry/items.h \
	src/registry/registry.c src/registry/registry.h \
	src/registry/schema.c src/registry/schema.h \
	src/registry/schema_table.c src/registry/schema_table.h \
	src/registry/stacks.c src/registry/stacks.h \
	src/registry/table.c src/registry/table.h \
	src/registry/version.c src/registry/version.h

test_sources += \
	tests/registry/registry_test.c \
	tests/registry/schema_test.c \
	tests/registry/stacks_test.c
