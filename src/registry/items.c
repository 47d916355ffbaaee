#include "registry/items.h"

#include "registry/table.h"

static int32_t item_number(const char *id, int index, int32_t otherwise)
{
	const struct registry_row *row = table_find(REGISTRY_ITEM, NULL, id);

	return row ? (int32_t)row->numbers[index] : otherwise;
}

int32_t item_stack_size(const char *id)
{
	return item_number(id, 0, 64);
}

int32_t item_durability(const char *id)
{
	return item_number(id, 1, 0);
}

int32_t item_nutrition(const char *id)
{
	return item_number(id, 2, 0);
}
