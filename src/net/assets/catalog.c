#include "net/assets/catalog.h"

static void write_name(const StoreName *name, Writer *names) {
    write_text(names, name->name);
    write_bytes(names, &name->id, sizeof name->id);
}

void catalog_refresh(Catalog *catalog, Writer *offers, Writer *names) {
    for (AssetId id; (id = store_id_at(catalog->store, catalog->seen)); catalog->seen++) {
        if (store_is_builtin(catalog->store, id))
            continue;
        offers->failed |= !array_push(&catalog->offers, (Offer){id});
        write_bytes(offers, &id, sizeof id);
    }
    size_t count;
    const StoreName *all = store_names(catalog->store, &count);
    names->failed |= !array_resize(&catalog->named, count);
    for (size_t i = 0; i < catalog->named.count; i++) {
        if (catalog->named.items[i] != all[i].id) {
            catalog->named.items[i] = all[i].id;
            write_name(&all[i], names);
        }
    }
}

void catalog_describe(const Catalog *catalog, Writer *offers, Writer *names) {
    array_each (offer, &catalog->offers)
        write_bytes(offers, &offer->id, sizeof offer->id);
    size_t count;
    const StoreName *all = store_names(catalog->store, &count);
    for (size_t i = 0; i < count; i++)
        write_name(&all[i], names);
}

SharedMessage *catalog_asset(Catalog *catalog, size_t place) {
    Offer *offer = &catalog->offers.items[place];
    Bytes bytes;
    if (offer->message || !store_serialize(catalog->store, offer->id, &bytes, NULL))
        return offer->message;
    if (array_push(&catalog->in_transit, place))
        offer->message = message_create(MESSAGE_ASSET, bytes.items, bytes.count);
    array_free(&bytes);
    return offer->message;
}

void catalog_tidy(Catalog *catalog) {
    size_t kept = 0;
    array_each (place, &catalog->in_transit) {
        SharedMessage **message = &catalog->offers.items[*place].message;
        if (*message && (*message)->references > 1) {
            catalog->in_transit.items[kept++] = *place;
        } else {
            message_release(*message);
            *message = NULL;
        }
    }
    catalog->in_transit.count = kept;
}

void catalog_free(Catalog *catalog) {
    array_each (offer, &catalog->offers)
        message_release(offer->message);
    array_free(&catalog->offers);
    array_free(&catalog->named);
    array_free(&catalog->in_transit);
}
