#include "tests/support/program.h"
#include "tests/support/saves.h"

#define MOB(type, number, x, more) \
	"{id:'" type "',UUID:[I;0,0,0," number "],Pos:[" x "d,64d,2.5d]," more "}"
#define ENTITIES(list) "{DataVersion:3953,Entities:[" list "]}"

SCRATCH_SUITE(generated);

Test(generated, the_entities_of_new_land_come_after_every_other_finding)
{
	g_autoptr(run_t) run = NULL;
	const char *wolf, *cow, *pig;

	saves_put_chunk("a", 0, 0, AIR_AND("'stone'"), "");
	saves_put_chunk("b", 0, 0, AIR_AND("'stone'"), "");
	saves_put_chunk("b", 1, 0, AIR_AND("'stone'"), "");
	saves_put("a/entities", 0, 0, COMPRESSION_ZLIB, ENTITIES(MOB("cow", "1", "1.5", "Air:9")));
	saves_put("b/entities", 0, 0, COMPRESSION_ZLIB,
		  ENTITIES(MOB("cow", "1", "1.5", "Air:3") "," MOB("wolf", "2", "15.5", "Air:9")));
	saves_put("b/entities", 1, 0, COMPRESSION_ZLIB, ENTITIES(MOB("pig", "3", "16.5", "Air:9")));
	run = program_run(1, "diff a b");
	assert_contains(run->out, "2 new, 1 changed (1 new in generated chunks, listed last)\n");
	wolf = strstr(run->out, "wolf at 15.5");
	cow = strstr(run->out, "cow at 1.5");
	pig = strstr(run->out, "pig at 16.5");
	cr_assert(wolf && cow && pig && wolf < cow && cow < pig, "%s", run->out);
}
