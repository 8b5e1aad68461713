#pragma once
#include <json-glib/json-glib.h>

/* Blocks. The packages in pyproject.toml and requirements.txt, as package.json would list them:
 * name → version range, or "". It knows the usual spellings, not the whole of TOML. */
JsonObject *tdad_python_packages_read (const char *root);
