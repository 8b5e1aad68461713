#include "ui/tdad-count-link.h"

void
tdad_count_link_aim (GtkActionable *actionable, const TdadNode *folder, TdadTraits traits)
{
  g_autofree char *query = tdad_feature_query_spell (folder, traits);

  gtk_actionable_set_action_target (actionable, "(ss)", "features", query);
  gtk_actionable_set_action_name (actionable, "view.go");
}
