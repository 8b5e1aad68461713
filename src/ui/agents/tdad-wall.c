#include "ui/agents/tdad-wall.h"
#include "ui/agents/tdad-job-tile.h"
#include "ui/agents/tdad-wall-grid.h"
#include "ui/tdad-look.h"

#define GAP 10

struct _TdadWall {
  GtkWidget parent_instance;
  GPtrArray *tiles;    /* by place; the first few are in view */
  TdadJobItem *chosen; /* only for comparing */
  gboolean is_enlarged;
  guint n_places; /* that were in view at the last layout, had none been enlarged */
  guint roles_source;
};

G_DEFINE_FINAL_TYPE (TdadWall, tdad_wall, GTK_TYPE_WIDGET)

static TdadJobItem *
get_job (TdadWall *self, guint place)
{
  return tdad_job_tile_get_job (self->tiles->pdata[place]);
}

/* The number of tiles if it has none. */
static guint
find_place (TdadWall *self, TdadJobItem *job)
{
  guint place = 0;

  while (place < self->tiles->len && get_job (self, place) != job)
    place++;
  return place;
}

gboolean
tdad_wall_has (TdadWall *self, TdadJobItem *job)
{
  return find_place (self, job) < self->tiles->len;
}

/* The last tile takes its place. */
static void
remove_tile (TdadWall *self, guint place)
{
  gtk_widget_unparent (g_ptr_array_steal_index_fast (self->tiles, place));
}

void
tdad_wall_remove_ended (TdadWall *self)
{
  for (guint place = self->tiles->len; place-- > 0;)
    if (get_job (self, place)->stage != TDAD_JOB_STAGE_RUNNING)
      remove_tile (self, place);
}

/* Returns whether an ended job's tile has made way. */
static gboolean
free_a_place (TdadWall *self, GPtrArray *running)
{
  for (guint place = 0; place < self->tiles->len; place++)
    if (get_job (self, place) != self->chosen
        && !g_ptr_array_find (running, get_job (self, place), NULL)) {
      remove_tile (self, place);
      return TRUE;
    }
  return FALSE;
}

static void
show_roles (TdadWall *self)
{
  for (guint place = 0; place < self->tiles->len; place++)
    tdad_job_tile_set_role (self->tiles->pdata[place],
                            get_job (self, place) == self->chosen && self->n_places > 1,
                            self->is_enlarged, self->n_places > 1);
}

void
tdad_wall_show (TdadWall *self, GPtrArray *running, TdadJobItem *chosen)
{
  gboolean has_changed = self->chosen != chosen;

  self->chosen = chosen;
  for (guint i = 0; i < running->len; i++) {
    if (tdad_wall_has (self, running->pdata[i]))
      continue;
    g_ptr_array_add (self->tiles, tdad_job_tile_new (running->pdata[i]));
    gtk_widget_set_parent (self->tiles->pdata[self->tiles->len - 1], GTK_WIDGET (self));
    free_a_place (self, running);
  }
  while (self->tiles->len > MAX (self->n_places, 1) && free_a_place (self, running))
    has_changed = TRUE;
  show_roles (self);
  if (has_changed)
    gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
tdad_wall_toggle_enlarged (TdadWall *self)
{
  self->is_enlarged = !self->is_enlarged;
  show_roles (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

/* Runs when idle, because no widget may ask for a new layout during a layout. */
static void
show_roles_later (gpointer data)
{
  TDAD_WALL (data)->roles_source = 0;
  show_roles (data);
}

static TdadWallGrid
fit (TdadWall *self, int width, int height)
{
  double scale = tdad_look_get_text_scale (GTK_WIDGET (self));
  TdadWallGrid grid
      = tdad_wall_grid_fit ((int)(width / scale), (int)(height / scale), self->tiles->len);
  guint chosen = find_place (self, self->chosen);

  if (self->n_places != grid.n_shown && !self->roles_source)
    self->roles_source = g_idle_add_once (show_roles_later, self);
  self->n_places = grid.n_shown;
  if (chosen >= grid.n_shown && chosen < self->tiles->len)
    g_ptr_array_insert (self->tiles, (int)grid.n_shown - 1,
                        g_ptr_array_steal_index (self->tiles, chosen));
  return grid;
}

static GtkAllocation
locate (const TdadWallGrid *grid, guint place, int width, int height)
{
  int row = (int)(place / grid->columns), column = (int)(place % grid->columns);
  int rows = (int)grid->rows, in_last_row = (int)(grid->n_shown - row * grid->columns);
  int columns = MAX (MIN ((int)grid->columns, in_last_row), 1);
  int x = (width + GAP) * column / columns, y = (height + GAP) * row / rows;

  return (GtkAllocation){ x, y, (width + GAP) * (column + 1) / columns - x - GAP,
                          (height + GAP) * (row + 1) / rows - y - GAP };
}

static void
tdad_wall_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TdadWall *self = TDAD_WALL (widget);
  TdadWallGrid grid = fit (self, width, height);
  gboolean has_one = self->is_enlarged && tdad_wall_has (self, self->chosen);

  for (guint place = 0; place < self->tiles->len; place++) {
    GtkWidget *tile = self->tiles->pdata[place];
    gboolean is_shown = has_one ? get_job (self, place) == self->chosen : place < grid.n_shown;
    GtkAllocation box = has_one ? (GtkAllocation){ 0, 0, width, height }
                                : locate (&grid, is_shown ? place : 0, width, height);

    if (gtk_widget_get_child_visible (tile) != is_shown)
      gtk_accessible_update_state (GTK_ACCESSIBLE (tile), GTK_ACCESSIBLE_STATE_HIDDEN, !is_shown,
                                   -1);
    gtk_widget_set_child_visible (tile, is_shown);
    if (is_shown)
      gtk_widget_size_allocate (tile, &box, -1);
  }
}

/* The wall needs room for only one tile. */
static void
tdad_wall_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                   int *natural, int *minimum_baseline, int *natural_baseline)
{
  TdadWall *self = TDAD_WALL (widget);

  *minimum = 0;
  for (guint place = 0; place < self->tiles->len; place++) {
    int least = 0;

    gtk_widget_measure (self->tiles->pdata[place], orientation, -1, &least, NULL, NULL, NULL);
    *minimum = MAX (*minimum, least);
  }
  *natural = *minimum;
}

static gboolean
tdad_wall_grab_focus (GtkWidget *widget)
{
  TdadWall *self = TDAD_WALL (widget);

  return tdad_wall_has (self, self->chosen)
         && gtk_widget_grab_focus (self->tiles->pdata[find_place (self, self->chosen)]);
}

static void
tdad_wall_dispose (GObject *object)
{
  TdadWall *self = TDAD_WALL (object);

  g_clear_handle_id (&self->roles_source, g_source_remove);
  while (self->tiles->len > 0)
    remove_tile (self, 0);
  G_OBJECT_CLASS (tdad_wall_parent_class)->dispose (object);
}

static void
tdad_wall_finalize (GObject *object)
{
  g_ptr_array_unref (TDAD_WALL (object)->tiles);
  G_OBJECT_CLASS (tdad_wall_parent_class)->finalize (object);
}

static void
tdad_wall_class_init (TdadWallClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tdad_wall_dispose;
  G_OBJECT_CLASS (klass)->finalize = tdad_wall_finalize;
  widget_class->size_allocate = tdad_wall_size_allocate;
  widget_class->measure = tdad_wall_measure;
  widget_class->grab_focus = tdad_wall_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "tdad-wall");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
tdad_wall_init (TdadWall *self)
{
  self->tiles = g_ptr_array_new ();
}
