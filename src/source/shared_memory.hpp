#pragma once

#include "source/accesses.hpp"

namespace glisk::source {

/// Adds code that fills each shared variable in use with poison before the entry point runs.
void poison_shared_memory(Unit& unit, const Accesses& accesses);

/// Divides shared memory into the cells that glsl/runtime/races.glsl watches, and writes the calls that note an access.
class RaceWatch {
public:
    /// Adds its sites, which must be the shader's first, and counts its barriers.
    RaceWatch(Unit& unit, const Accesses& accesses);

    [[nodiscard]] bool watches(const Access& access) const;
    /// Calls that are each followed by a comma, or none if the access is not watched. `indices` has the text of each
    /// step's index, and `value` is what a write stores.
    [[nodiscard]] std::string notes(const Access& access, Site::Kind kind, std::span<const std::string> indices,
                                    const std::string& value = "") const;

private:
    struct Region {
        std::size_t first_cell = 0;
        bool splits_vectors = false; ///< Something writes a part of a vector, so each component is a cell.
    };

    struct Cell {
        std::size_t offset;
        std::vector<std::string> scalars;
    };

    using SiteKey = std::tuple<const DeclaredVariable*, std::uint32_t, std::uint32_t, Site::Kind>;

    [[nodiscard]] Location place_of(const Access& access) const;
    [[nodiscard]] SiteKey key_of(const Access& access, Site::Kind kind) const;
    [[nodiscard]] std::optional<std::size_t> cell_count(const ValueType& type, bool splits_vectors) const;
    void list_cells(const ValueType& type, const std::string& value, bool splits_vectors,
                    std::vector<Cell>& cells) const;
    void lay_out(const Accesses& accesses);
    void add_sites(const Access& access);
    void configure();

    Unit& unit_;
    const Syntax& syntax_;
    const ValueTypes& types_;
    std::unordered_map<const DeclaredVariable*, Region> regions_;
    std::map<SiteKey, std::string> sites_;
    mutable std::map<std::pair<const Item*, bool>, std::optional<std::size_t>> struct_cells_;
    std::size_t cells_ = 0;
    bool has_updates_ = false;
};

} // namespace glisk::source
