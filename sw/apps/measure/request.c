#include <stdlib.h>
#include <string.h>

#include "operations.h"

static const char defined_prefix[] = "sntrup-";

/* Longer keys are measured only by name, because portable C takes seconds for them. */
enum { USUAL_RSA_BYTES = 256 };

static bool is_defined(const char *name) {
    return strncmp(name, defined_prefix, sizeof defined_prefix - 1) == 0;
}

bool measure_find(scheme *found, const char *name, zyntru_context *workspace) {
    static zyntru_defined_kem storage;
    *found = (scheme){name, zyntru_kem_find_any_size(name), zyntru_pke_find(name),
                      measure_find_rsa(name)};
    const char *condition = "there is no such scheme";
    if (is_defined(name) && zyntru_open(workspace, zyntru_software_path(), NULL) == ZYNTRU_OK) {
        uint32_t numbers[3] = {0};
        const char *rest = name + sizeof defined_prefix - 2;
        for (size_t i = 0; i < 3 && *rest == '-'; i++) {
            char *end = NULL;
            numbers[i] = (uint32_t)strtoul(rest + 1, &end, 10);
            rest = end;
        }
        if (*rest == '\0' &&
            zyntru_kem_define_sntrup(workspace, &storage, numbers[0], numbers[1], numbers[2],
                                     &found->kem, &condition) == ZYNTRU_OK) {
            found->name = zyntru_kem_name(found->kem);
        }
        zyntru_close(workspace);
    }
    const bool known = found->kem || found->pke || found->rsa;
    if (!known) {
        measure_print("error %s: %s\n", name, condition);
    }
    return known;
}

static bool is_scheme(const char *name) {
    return zyntru_kem_find_any_size(name) || zyntru_pke_find(name) || measure_find_rsa(name) ||
           is_defined(name);
}

static const char *standard_scheme_at(size_t index) {
    for (size_t i = 0; zyntru_kem_at_any_size(i); i++) {
        if (index-- == 0) {
            return zyntru_kem_name(zyntru_kem_at_any_size(i));
        }
    }
    for (size_t i = 0; zyntru_pke_at(i); i++) {
        if (index-- == 0) {
            return zyntru_pke_name(zyntru_pke_at(i));
        }
    }
    for (const example_key *each = measure_rsa_keys; each->key.n.bytes <= USUAL_RSA_BYTES; each++) {
        if (index-- == 0) {
            return each->name;
        }
    }
    return NULL;
}

const char *measure_scheme_at(const measure_request *request, size_t index) {
    if (request->named_count == 0) {
        return standard_scheme_at(index);
    }
    return index < request->named_count ? request->named[index] : NULL;
}

static const char *path_name(unsigned number) {
    return zyntru_path_name((zyntru_path)number);
}

static const char *operation_name(unsigned number) {
    return number < OPERATIONS ? measure_operations[number].name : NULL;
}

static bool add_to_set(uint32_t *set, const char *(*name_of)(unsigned), const char *word) {
    for (unsigned number = 0; name_of(number); number++) {
        if (strcmp(word, name_of(number)) == 0) {
            *set |= UINT32_C(1) << number;
            return true;
        }
    }
    return false;
}

static bool read_repeats(unsigned *repeats, const char *word) {
    static const char prefix[] = "repeat=";
    if (strncmp(word, prefix, sizeof prefix - 1) != 0) {
        return false;
    }
    const char *digits = word + sizeof prefix - 1;
    char *end = NULL;
    *repeats = (unsigned)strtoul(digits, &end, 10);
    return end != digits && *end == '\0' && *digits != '-';
}

static bool read_offload(uint32_t *mask, const char *word) {
    static const char prefix[] = "offload=";
    if (strncmp(word, prefix, sizeof prefix - 1) != 0) {
        return false;
    }
    *mask = 0;
    for (const char *rest = word + sizeof prefix - 1; *rest != '\0';) {
        char name[16] = {0};
        const size_t length = strcspn(rest, ",");
        memcpy(name, rest, length < sizeof name ? length : sizeof name - 1);
        if (!add_to_set(mask, zyntru_offload_name, name)) {
            return false;
        }
        rest += length + (rest[length] == ',');
    }
    return true;
}

bool measure_parse(measure_request *request, char *text) {
    static const char spaces[] = " \t\r\n";
    memset(request, 0, sizeof *request);
    request->offload = ZYNTRU_OFFLOAD_ALL;
    for (const char *word = strtok(text, spaces); word; word = strtok(NULL, spaces)) {
        if (strcmp(word, "noncoherent") == 0) {
            request->noncoherent = true;
        } else if (strcmp(word, "interrupt") == 0) {
            request->interrupt = true;
        } else if (strcmp(word, "expand_seeds") == 0) {
            request->expand_seeds = true;
        } else if (strcmp(word, "timeline") == 0) {
            request->timeline = true;
        } else if (is_scheme(word)) {
            if (request->named_count == MEASURE_MAX_SCHEMES) {
                measure_print("error a request names at most %d schemes\n", MEASURE_MAX_SCHEMES);
                return false;
            }
            request->named[request->named_count++] = word;
        } else if (!add_to_set(&request->paths, path_name, word) &&
                   !add_to_set(&request->operations, operation_name, word) &&
                   !read_repeats(&request->repeats, word) &&
                   !read_offload(&request->offload, word)) {
            measure_print("error '%s' is no scheme, path, operation or option\n", word);
            return false;
        }
    }
    request->paths_named = request->paths != 0;
    request->paths = request->paths ? request->paths : UINT32_MAX;
    request->operations = request->operations ? request->operations : UINT32_MAX;
    return true;
}
