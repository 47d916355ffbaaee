#include "base/text.h"
#include "base/uuid.h"
#include "tests/support/scratch.h"

Test(text, controls_and_stray_bytes_are_escaped)
{
	g_autofree char *safe = text_safe("a\x1b[2J\n\xc2\x9b\xff 猫");

	cr_assert_str_eq(safe, "a\\x1b[2J\\n\\u009b\\xff 猫");
}

Test(text, resource_ids)
{
	const char *good[] = {"cow", "minecraft:cow", "my-mod.x:a/b_1"};
	const char *bad[] = {"", ":cow", "a:", "a:b:c", "a/b:c", "Cow", "cow 0 0 0"};

	for (size_t i = 0; i < G_N_ELEMENTS(good); i++)
		cr_assert(text_is_resource_id(good[i], strlen(good[i])), "%s", good[i]);
	for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
		cr_assert_not(text_is_resource_id(bad[i], strlen(bad[i])), "%s", bad[i]);
}

Test(text, a_uuid_parses_only_if_it_prints_back)
{
	const char *text = "0123abcd-4567-89ef-fedc-ba9876543210";
	struct uuid uuid;
	struct uuid_text printed;

	cr_assert(uuid_parse(text, UUID_LENGTH, &uuid));
	cr_assert_eq(uuid.high, 0x0123abcd456789efU);
	printed = uuid_format(uuid);
	cr_assert_str_eq(printed.text, text);
	cr_assert_not(uuid_parse("0123ABCD-4567-89ef-fedc-ba9876543210", UUID_LENGTH, &uuid));
}
