/*
 * The two runs that `mcfork demo` opens. They are recorded in the lab, from the datapack in
 * data/demo/, and have the same entities and blocks every time.
 */
#pragma once

#include "base/folder.h"
#include "base/task.h"

/* What demo_record leaves in its folder: two runs, and a lab that has their pack and no entities.
 */
#define DEMO_RUN_A "monday"
#define DEMO_RUN_B "tuesday"
#define DEMO_LAB_MANIFEST "lab.dps.json"

/*
 * A temporary folder, which is in memory unless TMPDIR names a place. On a disk, the demo would
 * spend most of its time waiting for each small file to be flushed.
 */
temp_folder *demo_folder_new(GError **error);

/* Creates the folder if need be. */
bool demo_record(const char *dir, struct task *task, GError **error);
