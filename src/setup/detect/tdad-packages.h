#pragma once
#include "setup/detect/tdad-detection.h"

/* A project's JavaScript packages, and the servers that their scripts start. */

/* The folders that have a package.json: the root first, as "". */
GPtrArray *tdad_packages_list (const char *root);

/* @command, to be run in @folder. */
char *tdad_packages_dup_command (const char *folder, const char *command);

/* Adds the servers in package scripts. @web_server is the command in Playwright's config, or NULL.
 */
void tdad_packages_add_servers (TdadDetection *self, const char *root, const char *web_server);
