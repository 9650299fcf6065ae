#include "net/delta/motion.h"

#include "net/delta/value.h"
#include "world/rotation.h"

typedef enum Code {
    CODE_END,    // not written, and already exact
    CODE_SETTLE, // not written: the exact value follows, and the track ends
    CODE_SAME,   // written with the value that the clients have
    CODE_EXACT,  // written: the value follows
    CODE_STEP,   // and above, by the exponent: written, and the step follows
} Code;

enum {
    STEP_BITS = 10,
    STEP_BIAS = 1 << (STEP_BITS - 1),
    MIN_EXPONENT = -200, // the highest, 51, is far beyond any field's range
    MAX_COORDINATES = 4,
};

static int coordinate_count(Field field) {
    const FieldType type = field_table[field].type;
    return type == TYPE_ROTATION ? 4 : type == TYPE_VECTOR ? 3 : 0;
}

static size_t step_size(Field field) {
    return divide_up((uint64_t)coordinate_count(field) * STEP_BITS, 8);
}

// Each product is exact, so both sides get the same bits.
static void take_step(Field field, Value *value, unsigned code, uint64_t step) {
    const double unit = ldexp(1, (int)code - CODE_STEP + MIN_EXPONENT);
    double at[MAX_COORDINATES];
    memcpy(at, value, sizeof at);
    for (int i = 0; i < coordinate_count(field); i++, step >>= STEP_BITS)
        at[i] += unit * ((int)(step % (1 << STEP_BITS)) - STEP_BIAS);
    memcpy(value, at, sizeof at);
}

// ---- The server ----

// Returns the step's code, or CODE_EXACT if no step will do.
static unsigned find_step(const SentTrack *track, uint64_t *step) {
    const int count = coordinate_count(track->field);
    double from[MAX_COORDINATES], to[MAX_COORDINATES], alignment = 0, longest = 0;
    memcpy(from, &track->known, sizeof from);
    memcpy(to, &track->written, sizeof to);
    for (int i = 0; i < count; i++)
        alignment += from[i] * to[i];
    // A quaternion and its negative are one rotation.
    const double sign = field_table[track->field].type == TYPE_ROTATION && alignment < 0 ? -1 : 1;
    for (int i = 0; i < count; i++) {
        to[i] = sign * to[i] - from[i];
        longest = MAX(longest, fabs(to[i]));
    }
    int exponent;
    frexp(longest / (STEP_BIAS - 1), &exponent);
    exponent = MAX(exponent, MIN_EXPONENT);
    const double scale = ldexp(1, -exponent);
    for (int i = 0; i < count; i++)
        *step |= (uint64_t)lrint(to[i] * scale + STEP_BIAS) << i * STEP_BITS;
    return count ? CODE_STEP + exponent - MIN_EXPONENT : CODE_EXACT;
}

// Writes one track's part of an update, and returns its code.
static unsigned advance(SentTrack *track, const Entity *entity, FieldSet written, Writer *writer) {
    unsigned code = track->exact ? CODE_END : CODE_SETTLE;
    uint64_t step = 0;
    if (!entity || !entity_has(entity, field_table[track->field].component)) {
        code = CODE_END;
    } else if (written & FIELD_BIT(track->field)) {
        const Value value = entity_get(entity, track->field);
        const bool still = same_value(track->field, &value, &track->written);
        track->written = value;
        if (still)
            code = track->exact ? CODE_SAME : CODE_EXACT;
        else // there is no path between two parents' spaces
            code = written & FIELD_BIT(FIELD_PARENT) ? CODE_EXACT : find_step(track, &step);
    }
    write_byte(writer, code);
    track->exact = code < CODE_STEP;
    if (code >= CODE_STEP) {
        write_bytes(writer, &step, step_size(track->field));
        take_step(track->field, &track->known, code, step);
    } else if (code == CODE_SETTLE || code == CODE_EXACT) {
        write_value(writer, track->field, &track->written);
        track->known = track->written;
    }
    return code;
}

static void write_start(const SentTrack *track, Writer *writer) {
    write_number(writer, track->id);
    write_number(writer, track->field);
    write_value(writer, track->field, &track->known);
}

static void start_tracks(MotionSender *sender, const Entity *entity, FieldSet fields, Writer *writer) {
    while (fields) {
        const Field field = field_set_pop(&fields);
        if (!entity_has(entity, field_table[field].component))
            continue;
        const Value value = entity_get(entity, field);
        const SentTrack track = {entity->id, entity->index, field, true, value, value};
        writer->failed |= !array_push(&sender->tracks, track);
        write_start(&track, writer);
    }
}

bool motion_write(MotionSender *sender, const World *world, const Changes *changes, Writer *writer) {
    const Change *end = changes->changed + changes->changed_count;
    for (const Change *change = changes->changed; change < end; change++) {
        const size_t index = change->entity->index;
        if (index >= sender->unsent.count && !array_resize(&sender->unsent, index + 1)) {
            writer->failed = true;
            return false;
        }
        sender->unsent.items[index] = change->created ? 0 : change->fields;
    }

    bool stepped = false;
    size_t kept = 0;
    array_each (track, &sender->tracks) {
        const Entity *entity = world_find_at(world, track->id, track->index);
        FieldSet *unsent = &sender->unsent.items[track->index];
        const unsigned code = advance(track, entity, *unsent, writer);
        if (entity)
            *unsent &= ~FIELD_BIT(track->field);
        stepped |= code >= CODE_STEP;
        if (code > CODE_SETTLE)
            sender->tracks.items[kept++] = *track;
    }
    sender->tracks.count = kept;

    const FieldSet moving = fields_flagged(FIELD_MOTION);
    for (const Change *change = changes->changed; change < end; change++) {
        FieldSet *unsent = &sender->unsent.items[change->entity->index];
        start_tracks(sender, change->entity, *unsent & moving, writer);
        *unsent = 0;
    }
    return stepped;
}

void motion_write_tracks(const MotionSender *sender, Writer *writer) {
    array_each (track, &sender->tracks)
        write_start(track, writer);
}

void motion_sender_free(MotionSender *sender) {
    array_free(&sender->tracks);
    array_free(&sender->unsent);
}

// ---- A client ----

// Leaves alone what the client has destroyed, and what it has written since the server did.
static bool store(ShownTrack *track, World *world, Value value, Error *error) {
    Entity *entity = world_find(world, track->id);
    if (!entity)
        return true;
    if (!track->claimed) {
        const Value current = entity_get(entity, track->field);
        if (!same_value(track->field, &current, &track->shown))
            return true;
    }
    track->claimed = false;
    if (!entity_set(world, entity, track->field, value, error))
        return false;
    track->shown = entity_get(entity, track->field);
    return true;
}

static bool follow(ShownTrack *track, unsigned code, World *world, Reader *reader, Error *error) {
    track->claimed |= code > CODE_SETTLE;
    track->gliding = code >= CODE_STEP;
    if (track->gliding) {
        uint64_t step = 0;
        read_bytes(reader, &step, step_size(track->field));
        track->previous = track->known;
        take_step(track->field, &track->known, code, step);
        return true;
    }
    if (code == CODE_SETTLE || code == CODE_EXACT)
        track->known = read_value(reader, track->field);
    return code == CODE_END || reader->failed || store(track, world, track->known, error);
}

static bool read_start(ShownTracks *tracks, World *world, Reader *reader, bool joining, Error *error) {
    ShownTrack track = {.id = read_number(reader, FIRST_CLIENT_ID - 1), .claimed = !joining};
    track.field = read_number(reader, FIELD_COUNT - 1);
    track.known = read_value(reader, track.field);
    if (!read_expect(reader,
                     field_table[track.field].flags & FIELD_MOTION && tracks->count < 4 * WORLD_MAX_ENTITIES))
        return true;
    const Entity *entity = world_find(world, track.id);
    if (entity)
        track.shown = entity_get(entity, track.field);
    return (joining || store(&track, world, track.known, error)) &&
           (array_push(tracks, track) || error_memory(error));
}

bool motion_read(ShownTracks *tracks, World *world, Reader *reader, bool joining, Error *error) {
    size_t kept = 0;
    array_each (track, tracks) {
        const unsigned code = read_byte(reader);
        if (!follow(track, code, world, reader, error))
            return false;
        if (code > CODE_SETTLE)
            tracks->items[kept++] = *track;
    }
    tracks->count = kept;
    while (read_more(reader))
        if (!read_start(tracks, world, reader, joining, error))
            return false;
    return true;
}

static Value blend(const ShownTrack *track, double phase) {
    if (field_table[track->field].type == TYPE_VECTOR)
        return (Value){.vector = vec3_lerp(track->previous.vector, track->known.vector, phase)};
    return (Value){.rotation = quat_slerp(quat_normalize(track->previous.rotation),
                                          quat_normalize(track->known.rotation), phase)};
}

bool motion_show(ShownTracks *tracks, World *world, double phase, Error *error) {
    array_each (track, tracks) {
        if (track->gliding && !store(track, world, phase < 1 ? blend(track, phase) : track->known, error))
            return false;
        track->gliding &= phase < 1;
    }
    return true;
}
