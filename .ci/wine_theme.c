/* Stands in for Windows's UISettings, which Wine 8 lacks, and which Qt asks for the accent colour as it starts.
   Each object answers to every interface. After COM's three methods and IInspectable's three comes the one that Qt calls. */
#define WINDOWS __attribute__((ms_abi))

static WINDOWS int query(void *self, void *interface, void **found) { *found = self; return 0; }
static WINDOWS int count(void *self) { return 1; }

static WINDOWS int colour(void *self, int kind, unsigned *argb) { *argb = 0xD47800FF; return 0; }
static void *settings_methods[] = {query, count, count, 0, 0, 0, colour}, *settings = settings_methods;

static WINDOWS int activate(void *self, void **made) { *made = &settings; return 0; }
static void *factory_methods[] = {query, count, count, 0, 0, 0, activate}, *factory = factory_methods;

WINDOWS int DllGetActivationFactory(void *name, void **made) { *made = &factory; return 0; }
