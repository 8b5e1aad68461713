#pragma once
#include "process/tdad-mounts.h"
#include "project/tdad-project.h"

/* Lets a sandbox read the programs that it is to run, and what those are installed with. Nothing
 * that @mounts hides on purpose is revealed. All calls block. */

void tdad_toolchains_add_system (TdadMounts *mounts);

/* The known toolchains, the folders of PATH, and TDAD itself. */
void tdad_toolchains_add_installed (TdadMounts *mounts);

/* The programs that the project's settings name, and the packages that its checkout, whose top is
 * @top, links to. */
void tdad_toolchains_add_projects (TdadMounts *mounts, const TdadProject *project, const char *top);

/* The program of a command line, and the files that its arguments name by an absolute path. */
void tdad_toolchains_add_command (TdadMounts *mounts, const char *const *argv);
