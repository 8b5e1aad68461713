#pragma once
#include "status/story/tdad-story.h"

/* On stdout, under a heading. An empty story prints nothing. */
void tdad_cli_print_story (const TdadStory *story);
