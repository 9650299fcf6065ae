#include "import/roblox/appearance.h"

// Roblox's numbered palette.
static const struct {
    uint16_t number;
    uint32_t rgb;
} brick_colors[] = {
    {1, 0xF2F3F3},    {2, 0xA1A5A2},    {3, 0xF9E999},    {5, 0xD7C59A},    {6, 0xC2DAB8},
    {9, 0xE8BAC8},    {11, 0x80BBDB},   {12, 0xCB8442},   {18, 0xCC8E69},   {21, 0xC4281C},
    {22, 0xC470A0},   {23, 0x0D69AC},   {24, 0xF5CD30},   {25, 0x624732},   {26, 0x1B2A35},
    {27, 0x6D6E6C},   {28, 0x287F47},   {29, 0xA1C48C},   {36, 0xF3CF9B},   {37, 0x4B974B},
    {38, 0xA05F35},   {39, 0xC1CADE},   {40, 0xECECEC},   {41, 0xCD544B},   {42, 0xC1DFF0},
    {43, 0x7BB6E8},   {44, 0xF7F18D},   {45, 0xB4D2E4},   {47, 0xD9856C},   {48, 0x84B68D},
    {49, 0xF8F184},   {50, 0xECE8DE},   {100, 0xEEC4B6},  {101, 0xDA867A},  {102, 0x6E99CA},
    {103, 0xC7C1B7},  {104, 0x6B327C},  {105, 0xE29B40},  {106, 0xDA8541},  {107, 0x008F9C},
    {108, 0x685C43},  {110, 0x435493},  {111, 0xBFB7B1},  {112, 0x6874AC},  {113, 0xE5ADC8},
    {115, 0xC7D23C},  {116, 0x55A5AF},  {118, 0xB7D7D5},  {119, 0xA4BD47},  {120, 0xD9E4A7},
    {121, 0xE7AC58},  {123, 0xD36F4C},  {124, 0x923978},  {125, 0xEAB892},  {126, 0xA5A5CB},
    {127, 0xDCBC81},  {128, 0xAE7A59},  {131, 0x9CA3A8},  {133, 0xD5733D},  {134, 0xD8DD56},
    {135, 0x74869D},  {136, 0x877C90},  {137, 0xE09864},  {138, 0x958A73},  {140, 0x203A56},
    {141, 0x27462D},  {143, 0xCFE2F7},  {145, 0x7988A1},  {146, 0x958EA3},  {147, 0x938767},
    {148, 0x575857},  {149, 0x161D32},  {150, 0xABADAC},  {151, 0x789082},  {153, 0x957977},
    {154, 0x7B2E2F},  {157, 0xFFF67B},  {158, 0xE1A4C2},  {168, 0x756C62},  {176, 0x97695B},
    {178, 0xB48455},  {179, 0x898788},  {180, 0xD7A94B},  {190, 0xF9D62E},  {191, 0xE8AB2D},
    {192, 0x694028},  {193, 0xCF6024},  {194, 0xA3A2A5},  {195, 0x4667A4},  {196, 0x23478B},
    {198, 0x8E4285},  {199, 0x635F62},  {200, 0x828A5D},  {208, 0xE5E4DF},  {209, 0xB08E44},
    {210, 0x709578},  {211, 0x79B5B5},  {212, 0x9FC3E9},  {213, 0x6C81B7},  {216, 0x904C2A},
    {217, 0x7C5C46},  {218, 0x96709F},  {219, 0x6B629B},  {220, 0xA7A9CE},  {221, 0xCD6298},
    {222, 0xE4ADC8},  {223, 0xDC9095},  {224, 0xF0D5A0},  {225, 0xEBB87F},  {226, 0xFDEA8D},
    {232, 0x7DBBDD},  {268, 0x342B75},  {301, 0x506D54},  {302, 0x5B5D69},  {303, 0x0010B0},
    {304, 0x2C651D},  {305, 0x527CAE},  {306, 0x335882},  {307, 0x102ADC},  {308, 0x3D1585},
    {309, 0x348E40},  {310, 0x5B9A4C},  {311, 0x9FA1AC},  {312, 0x592259},  {313, 0x1F801D},
    {314, 0x9FADC0},  {315, 0x0989CF},  {316, 0x7B007B},  {317, 0x7C9C6B},  {318, 0x8AAB85},
    {319, 0xB9C4B1},  {320, 0xCACBD1},  {321, 0xA75E9B},  {322, 0x7B2F7B},  {323, 0x94BE81},
    {324, 0xA8BD99},  {325, 0xDFDFDE},  {327, 0x970000},  {328, 0xB1E5A6},  {329, 0x98C2DB},
    {330, 0xFF98DC},  {331, 0xFF5959},  {332, 0x750000},  {333, 0xEFB838},  {334, 0xF8D96D},
    {335, 0xE7E7EC},  {336, 0xC7D4E4},  {337, 0xFF9494},  {338, 0xBE6862},  {339, 0x562424},
    {340, 0xF1E7C7},  {341, 0xFEF3BB},  {342, 0xE0B2D0},  {343, 0xD490BD},  {344, 0x965555},
    {345, 0x8F4C2A},  {346, 0xD3BE96},  {347, 0xE2DCBC},  {348, 0xEDEAEA},  {349, 0xE9DADA},
    {350, 0x883E3E},  {351, 0xBC9B5D},  {352, 0xC7AC78},  {353, 0xCABFA3},  {354, 0xBBB3B2},
    {355, 0x6C584B},  {356, 0xA0844F},  {357, 0x958988},  {358, 0xABA89E},  {359, 0xAF9483},
    {360, 0x966766},  {361, 0x564236},  {362, 0x7E683F},  {363, 0x69665C},  {364, 0x5A4C42},
    {365, 0x6A3909},  {1001, 0xF8F8F8}, {1002, 0xCDCDCD}, {1003, 0x111111}, {1004, 0xFF0000},
    {1005, 0xFFB000}, {1006, 0xB480FF}, {1007, 0xA34B4B}, {1008, 0xC1BE42}, {1009, 0xFFFF00},
    {1010, 0x0000FF}, {1011, 0x002060}, {1012, 0x2154B9}, {1013, 0x04AFEC}, {1014, 0xAA5500},
    {1015, 0xAA00AA}, {1016, 0xFF66CC}, {1017, 0xFFAF00}, {1018, 0x12EED4}, {1019, 0x00FFFF},
    {1020, 0x00FF00}, {1021, 0x3A7D15}, {1022, 0x7F8E64}, {1023, 0x8C5B9F}, {1024, 0xAFDDFF},
    {1025, 0xFFC9C9}, {1026, 0xB1A7FF}, {1027, 0x9FF3E9}, {1028, 0xCCFFCC}, {1029, 0xFFFFCC},
    {1030, 0xFFCC99}, {1031, 0x6225D1}, {1032, 0xFF00BF},
};

enum { DEFAULT_BRICK_RGB = 0xA3A2A5 };

// The values of Roblox's Material enum that each built-in material stands for. Any other is Plastic.
static const struct {
    const char *name;
    uint16_t values[6];
} materials[] = {
    {"Plastic", {256}},
    {"SmoothPlastic", {272, 2306}}, // and CeramicTiles
    {"Neon", {288}},
    {"Wood", {512}},
    {"WoodPlanks", {528}},
    {"Marble", {784}},
    {"Slate", {800, 788, 804, 896, 912, 2308}}, // and Basalt, CrackedLava, Rock, Sandstone, RoofShingles
    {"Concrete", {816, 820, 1344, 1360, 1376, 2310}}, // and Limestone, Mud, Ground, Asphalt, Plaster
    {"Granite", {832}},
    {"Brick", {848, 2307}}, // and ClayRoofTiles
    {"Pebble", {864}},
    {"Cobblestone", {880, 836}}, // and Pavement
    {"Rust", {1040}},
    {"DiamondPlate", {1056}},
    {"Aluminum", {1072}},
    {"Metal", {1088}},
    {"Grass", {1280, 1284}},      // and LeafyGrass
    {"Sand", {1296, 1328, 1392}}, // and Snow, Salt
    {"Fabric", {1312, 2305}},     // and Carpet
    {"Ice", {1536, 1552}},        // and Glacier
    {"Glass", {1568, 1584}},      // and ForceField
};

enum { PLASTIC = 0, REFLECTANCE_STEPS = 10 };

typedef enum Surface { SURFACE_SMOOTH, SURFACE_STUDS, SURFACE_INLETS } Surface;

// All that decides a part's material.
typedef struct MaterialKey {
    uint8_t material, top, bottom, reflectance;
} MaterialKey;

void appearance_color(const Instance *part, float color[3]) {
    if (!isnan(part->color[0])) {
        for (int i = 0; i < 3; i++)
            color[i] = clamp_number(part->color[i], 0, 1);
        return;
    }
    size_t i = 0;
    while (i < COUNT_OF(brick_colors) && (float)brick_colors[i].number != part->part.brick_color)
        i++;
    color_unpack(i < COUNT_OF(brick_colors) ? brick_colors[i].rgb : DEFAULT_BRICK_RGB, color);
}

static uint8_t material_index(float value) {
    for (size_t i = 0; i < COUNT_OF(materials); i++)
        for (size_t k = 0; k < COUNT_OF(materials[i].values) && materials[i].values[k]; k++)
            if ((float)materials[i].values[k] == value)
                return i;
    return PLASTIC;
}

static Surface surface_of(float type) {
    enum { STUDS = 3, INLET = 4, UNIVERSAL = 5 };
    return type == STUDS || type == UNIVERSAL ? SURFACE_STUDS
           : type == INLET                    ? SURFACE_INLETS
                                              : SURFACE_SMOOTH;
}

// `maps` are a face's colour and normal slots.
static void set_surface(const Store *store, Surface surface, Material *material, gn_map maps[2]) {
    if (surface == SURFACE_SMOOTH)
        return;
    material->mapping = GN_MAPPING_STUD;
    maps[0].texture.id = store_find(store, surface == SURFACE_STUDS ? "Stud.Albedo" : "Inlet.Albedo");
    maps[1].texture.id = store_find(store, surface == SURFACE_STUDS ? "Stud.Normal" : "Inlet.Normal");
}

static AssetId make_material(Store *store, MaterialKey key, Error *error) {
    const Material *builtin = store_material(store, store_find(store, materials[key.material].name), error);
    if (!builtin)
        return 0;
    Material material = *builtin;
    set_surface(store, key.top, &material, &material.maps[GN_MAP_TOP_COLOR]);
    set_surface(store, key.bottom, &material, &material.maps[GN_MAP_BOTTOM_COLOR]);
    const float reflectance = (float)key.reflectance / REFLECTANCE_STEPS;
    material.metallic = MAX(material.metallic, reflectance);
    material.roughness *= 1 - 0.85f * sqrtf(reflectance);
    return store_add_material(store, &material, error);
}

AssetId appearance_material(Store *store, Map *known, const Instance *part, bool studded, Error *error) {
    MaterialKey key = {.material = material_index(part->part.material),
                       .reflectance =
                           (uint8_t)lroundf(clamp_number(part->part.reflectance, 0, 1) * REFLECTANCE_STEPS)};
    // As in Roblox, other materials hide a part's surfaces.
    if (studded && key.material == PLASTIC)
        key.top = surface_of(part->part.top_surface), key.bottom = surface_of(part->part.bottom_surface);
    MapEntry *entry = map_insert(known, hash_bytes(&key, sizeof key, 0));
    if (!entry)
        return error_memory(error);
    if (!entry->value)
        entry->value = make_material(store, key, error);
    return entry->value;
}
