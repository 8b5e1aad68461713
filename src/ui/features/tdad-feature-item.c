#include "ui/features/tdad-feature-item.h"
#include <glib/gi18n.h>

struct _TdadFeatureItem {
  GObject parent_instance;
  const TdadFeatureFacts *facts;
  const TdadNode *feature;
  TdadCondition condition;
  char *texts[TDAD_N_FIELDS];
};

G_DEFINE_FINAL_TYPE (TdadFeatureItem, tdad_feature_item, G_TYPE_OBJECT)

static guint changed_signal;

const char *
tdad_feature_field_get_title (TdadFeatureField field)
{
  static const char *const titles[TDAD_N_FIELDS] = {
    [TDAD_FIELD_TITLE] = N_("Feature"),   [TDAD_FIELD_STATE] = N_("State"),
    [TDAD_FIELD_FOLDER] = N_("Folder"),   [TDAD_FIELD_TESTS] = N_("Tests"),
    [TDAD_FIELD_WAIT] = N_("Waits For"),  [TDAD_FIELD_FLAGS] = N_("Flags"),
    [TDAD_FIELD_CHANGED] = N_("Changed"), [TDAD_FIELD_COST] = N_("Cost"),
  };

  return _ (titles[field]);
}

TdadFeatureItem *
tdad_feature_item_new (const TdadFeatureFacts *facts, const TdadNode *feature)
{
  TdadFeatureItem *self = g_object_new (TDAD_TYPE_FEATURE_ITEM, NULL);

  self->facts = facts;
  tdad_feature_item_set_feature (self, feature);
  return self;
}

void
tdad_feature_item_set_feature (TdadFeatureItem *self, const TdadNode *feature)
{
  TdadCondition condition
      = tdad_status_get (tdad_feature_index_get_status (self->facts->index), feature)->condition;
  gboolean is_watched = g_signal_has_handler_pending (self, changed_signal, 0, FALSE);
  gboolean differs = condition != self->condition;

  self->feature = feature;
  self->condition = condition;
  for (TdadFeatureField field = 0; field < TDAD_N_FIELDS; field++) {
    g_autofree char *before = g_steal_pointer (&self->texts[field]);

    differs
        |= is_watched && before && !g_str_equal (before, tdad_feature_item_get_text (self, field));
  }
  if (differs && is_watched)
    g_signal_emit (self, changed_signal, 0);
}

TdadCondition
tdad_feature_item_get_condition (TdadFeatureItem *self)
{
  return self->condition;
}

const char *
tdad_feature_item_get_text (TdadFeatureItem *self, TdadFeatureField field)
{
  if (!self->texts[field])
    self->texts[field] = tdad_feature_field_dup_text (field, self->facts, self->feature);
  return self->texts[field];
}

char *
tdad_feature_item_dup_name (TdadFeatureItem *self)
{
  return g_strdup_printf ("%s, %s", tdad_feature_item_get_text (self, TDAD_FIELD_TITLE),
                          tdad_feature_item_get_text (self, TDAD_FIELD_STATE));
}

char *
tdad_feature_item_dup_description (TdadFeatureItem *self, const char *separator)
{
  GString *text = g_string_new (NULL);

  for (TdadFeatureField field = TDAD_FIELD_FOLDER; field < TDAD_N_FIELDS; field++)
    if (*tdad_feature_item_get_text (self, field))
      g_string_append_printf (text, "%s%s: %s", text->len > 0 ? separator : "",
                              tdad_feature_field_get_title (field), self->texts[field]);
  return g_string_free (text, FALSE);
}

static void
tdad_feature_item_finalize (GObject *object)
{
  for (TdadFeatureField field = 0; field < TDAD_N_FIELDS; field++)
    g_free (TDAD_FEATURE_ITEM (object)->texts[field]);
  G_OBJECT_CLASS (tdad_feature_item_parent_class)->finalize (object);
}

static void
tdad_feature_item_class_init (TdadFeatureItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tdad_feature_item_finalize;
  changed_signal = g_signal_new ("changed", TDAD_TYPE_FEATURE_ITEM, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
tdad_feature_item_init (TdadFeatureItem *self)
{
}
