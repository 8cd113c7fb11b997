// The kinds of number that binary formats store, in the order of glTF's component types.
#ifndef IMPORT_NUMBERS_H
#define IMPORT_NUMBERS_H

#include <stdint.h>
#include <string.h>

typedef enum {
    NUMBER_I8,
    NUMBER_U8,
    NUMBER_I16,
    NUMBER_U16,
    NUMBER_I32,
    NUMBER_U32,
    NUMBER_F32,
    NUMBER_F64
} number_type;

static inline size_t number_size(number_type type)
{
    static const size_t SIZES[] = {1, 1, 2, 2, 4, 4, 4, 8};
    return SIZES[type];
}

// The value that stands for 1 in a colour or another normalised number.
static inline double number_full_scale(number_type type)
{
    static const double FULL[] = {127, 255, 32767, 65535, 255, 255, 1, 1};
    return FULL[type];
}

static inline double number_at(const char *at, number_type type)
{
#define READ_AS(kind) (double)*(const kind *)memcpy(&(kind){0}, at, sizeof(kind))
    switch (type) {
    case NUMBER_I8:
        return READ_AS(int8_t);
    case NUMBER_U8:
        return READ_AS(uint8_t);
    case NUMBER_I16:
        return READ_AS(int16_t);
    case NUMBER_U16:
        return READ_AS(uint16_t);
    case NUMBER_I32:
        return READ_AS(int32_t);
    case NUMBER_U32:
        return READ_AS(uint32_t);
    case NUMBER_F32:
        return READ_AS(float);
    default:
        return READ_AS(double);
    }
#undef READ_AS
}

#endif
