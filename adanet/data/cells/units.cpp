#include "adanet/data/cells/units.h"

#include <algorithm>
#include <deque>
#include <vector>

#include "adanet/data/cells/text_map.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

struct Definition {
  Unit unit;
  /// Its other symbols, parted by bars. Plurals in s need no entry.
  std::string_view aliases;
};

constexpr double inch = 0.0254;
constexpr double mile = 1609.344;
constexpr double pound = 453.59237;
constexpr double year_seconds = 365.25 * 86400;

// A symbol that several units share means the first of them, unless its column says otherwise.
constexpr Definition definitions[]{
    {{"length", "m"}, "meter|metre"},
    {{"length", "nm", 1e-9}, ""},
    {{"length", "µm", 1e-6}, "μm|um|micron"},
    {{"length", "mm", 1e-3}, "millimeter|millimetre"},
    {{"length", "cm", 1e-2}, "centimeter|centimetre"},
    {{"length", "km", 1e3}, "kilometer|kilometre"},
    {{"length", "in", inch}, "inch|inches|\"|''|″|”"},
    {{"length", "ft", 12 * inch}, "foot|feet|'|′|’"},
    {{"length", "yd", 36 * inch}, "yard"},
    {{"length", "mi", mile}, "mile"},

    {{"mass", "g"}, "gr|gm|gram|gramme"},
    {{"mass", "µg", 1e-6}, "μg|ug|mcg|microgram"},
    {{"mass", "mg", 1e-3}, "milligram"},
    {{"mass", "kg", 1e3}, "kilo|kilogram"},
    {{"mass", "t", 1e6}, "tonne"},
    {{"mass", "oz", pound / 16}, "ounce"},
    {{"mass", "lb", pound}, "pound"},

    {{"time", "s"}, "sec|second"},
    {{"time", "ns", 1e-9}, "nanosecond"},
    {{"time", "µs", 1e-6}, "μs|us|microsecond"},
    {{"time", "ms", 1e-3}, "msec|millisecond"},
    {{"time", "min", 60}, "m|minute"},
    {{"time", "h", 3600}, "hr|hour"},
    {{"time", "days", 86400}, "d|day"},
    {{"time", "weeks", 7 * 86400}, "w|wk|week"},
    {{"time", "months", year_seconds / 12}, "mo|mon|mth|month"},
    {{"time", "years", year_seconds}, "y|yr|year"},

    {{"volume", "l"}, "L|ltr|liter|litre"},
    {{"volume", "µl", 1e-6}, "μl|ul"},
    {{"volume", "ml", 1e-3}, "cc|cm3|cm³|milliliter|millilitre"},
    {{"volume", "cl", 1e-2}, ""},
    {{"volume", "dl", 1e-1}, ""},
    {{"volume", "m³", 1e3}, "m3"},
    {{"volume", "fl oz", 0.0295735295625}, ""},
    {{"volume", "gal", 3.785411784}, "gallon"},

    {{"area", "m²"}, "m2|m^2|sqm|sq m"},
    {{"area", "cm²", 1e-4}, "cm2"},
    {{"area", "ha", 1e4}, "hectare"},
    {{"area", "km²", 1e6}, "km2|sq km"},
    {{"area", "sq ft", 144 * inch* inch}, "sqft|ft2|ft²|square feet|sq. ft.|sq.ft.|sq feet|sf"},
    {{"area", "acres", mile* mile / 640}, "ac|acre"},

    {{"speed", "m/s"}, ""},
    {{"speed", "km/h", 1 / 3.6}, "kph|kmh|kmph|km/hr"},
    {{"speed", "mph", mile / 3600}, ""},
    {{"speed", "knots", 1852.0 / 3600}, "kn|kt|knot"},

    {{"bytes", "B"}, "byte"},
    {{"bytes", "kB", 1e3}, "KB"},
    {{"bytes", "MB", 1e6}, ""},
    {{"bytes", "GB", 1e9}, ""},
    {{"bytes", "TB", 1e12}, ""},
    {{"bytes", "KiB", 0x1p10}, "Ki"},
    {{"bytes", "MiB", 0x1p20}, "Mi"},
    {{"bytes", "GiB", 0x1p30}, "Gi"},
    {{"bytes", "TiB", 0x1p40}, "Ti"},

    {{"bit rate", "kbps", 1e3}, "kbit/s"},
    {{"bit rate", "Mbps", 1e6}, "Mbit/s"},
    {{"bit rate", "Gbps", 1e9}, "Gbit/s"},

    {{"frequency", "Hz"}, ""},
    {{"frequency", "kHz", 1e3}, ""},
    {{"frequency", "MHz", 1e6}, ""},
    {{"frequency", "GHz", 1e9}, ""},

    {{"power", "W"}, "w|watt"},
    {{"power", "mW", 1e-3}, ""},
    {{"power", "kW", 1e3}, ""},
    {{"power", "MW", 1e6}, ""},
    {{"power", "GW", 1e9}, ""},
    {{"power", "hp", 745.69987}, "bhp"},

    {{"energy", "J"}, ""},
    {{"energy", "kJ", 1e3}, ""},
    {{"energy", "MJ", 1e6}, ""},
    {{"energy", "kcal", 4184}, ""},
    {{"energy", "Wh", 3600}, ""},
    {{"energy", "kWh", 3.6e6}, ""},
    {{"energy", "MWh", 3.6e9}, ""},
    {{"energy", "GWh", 3.6e12}, ""},

    {{"voltage", "V"}, "volt"},
    {{"voltage", "mV", 1e-3}, ""},
    {{"voltage", "kV", 1e3}, ""},

    {{"pressure", "Pa"}, ""},
    {{"pressure", "hPa", 1e2}, "mbar"},
    {{"pressure", "kPa", 1e3}, ""},
    {{"pressure", "MPa", 1e6}, ""},
    {{"pressure", "bar", 1e5}, ""},
    {{"pressure", "psi", 6894.757293}, ""},
    {{"pressure", "mmHg", 133.322387}, ""},

    {{"concentration", "g/L"}, "mg/mL"},
    {{"concentration", "g/dL", 10}, ""},
    {{"concentration", "mg/dL", 1e-2}, ""},
    {{"concentration", "mg/L", 1e-3}, "µg/mL|ug/mL"},
    {{"concentration", "µg/L", 1e-6}, "μg/L|ug/L|ng/mL"},

    {{"temperature", "°C"}, "ºC|℃|° C|C|degC"},
    {{"temperature", "°F", 5.0 / 9, -160.0 / 9}, "ºF|℉|° F|F|degF"},
    {{"temperature", "K", 1, -273.15}, "kelvin"},

    {{"share", "%"}, "％|percent|per cent|pct"},
    {{"share", "‰", 0.1}, ""},
    {{"trace", "ppm"}, ""},
    {{"trace", "ppb", 1e-3}, ""},

    {{"count", "ones"}, ""},
    {{"count", "thousands", 1e3}, "k|K|thousand"},
    {{"count", "ten thousands", 1e4}, "万"},
    {{"count", "lakhs", 1e5}, "lakh|lac"},
    {{"count", "millions", 1e6}, "M|m|MM|mn|mln|Mio|million"},
    {{"count", "crores", 1e7}, "Cr|crore"},
    {{"count", "billions", 1e9}, "B|b|bn|Mrd|billion"},
    {{"count", "trillions", 1e12}, "T|tn|trillion"},

    {{"USD", "$"}, "US$|USD|dollar"},
    {{"USD", "¢", 0.01}, "cent"},
    {{"EUR", "€"}, "EUR|euro"},
    {{"GBP", "£"}, "GBP"},
    {{"JPY", "¥"}, "￥|JPY|yen|円"},
    {{"CNY", "CNY"}, "RMB|yuan|元|¥|￥"},
    {{"INR", "₹"}, "INR|Rs"},
    {{"KRW", "₩"}, "KRW"},
    {{"RUB", "₽"}, "RUB|руб"},
    {{"TRY", "₺"}, "TRY|TL"},
    {{"ILS", "₪"}, "ILS"},
    {{"VND", "₫"}, "VND"},
    {{"PHP", "₱"}, "PHP"},
    {{"THB", "฿"}, "THB"},
    {{"BRL", "R$"}, "BRL"},
    {{"CHF", "CHF"}, "Fr|SFr"},
    {{"CAD", "CAD"}, "C$|CA$|$"},
    {{"AUD", "AUD"}, "A$|AU$|$"},
    {{"NZD", "NZD"}, "NZ$|$"},
    {{"HKD", "HKD"}, "HK$|$"},
    {{"SGD", "SGD"}, "S$|$"},
    {{"MXN", "MXN"}, "MX$|$"},
    {{"TWD", "TWD"}, "NT$|$"},
    {{"KRO", "kr"}, ""},
    {{"SEK", "SEK"}, "kr"},
    {{"NOK", "NOK"}, "kr"},
    {{"DKK", "DKK"}, "kr"},
    {{"PLN", "PLN"}, "zł"},
    {{"CZK", "CZK"}, "Kč"},
    {{"IDR", "IDR"}, "Rp"},
    {{"MYR", "MYR"}, ""},
    {{"NGN", "NGN"}, "₦"},
    {{"UAH", "UAH"}, "₴"},
};

constexpr std::string_view other_currencies = "AED|ARS|BDT|BGN|CLP|COP|EGP|HUF|ISK|KES|LKR|PEN|PKR|QAR|RON|SAR|ZAR";

template <class Use>
void for_each_symbol(std::string_view symbols, const Use& use) {
  while (!symbols.empty()) {
    const std::string_view symbol = symbols.substr(0, symbols.find('|'));
    use(symbol);
    symbols.remove_prefix(std::min(symbol.size() + 1, symbols.size()));
  }
}

/// The same for symbols that differ only in case, full stops or a plural.
std::string symbol_key(std::string_view symbol) {
  std::string key;
  for (const char letter : symbol) {
    if (letter != '.') key += ascii_lower(letter);
  }
  if (key.size() > 2 && key.back() == 's' && key[key.size() - 2] != '/') key.pop_back();
  return key;
}

class UnitIndex {
 public:
  UnitIndex() {
    for (const auto& [unit, aliases] : definitions) add(unit, aliases);
    for_each_symbol(other_currencies, [&](std::string_view code) { add({code, code}, ""); });
  }

  std::span<const Unit* const> meanings(std::string_view symbol) const {
    if (const auto exact = by_symbol_.find(symbol); exact != by_symbol_.end()) return exact->second;
    const auto loose = by_key_.find(symbol_key(symbol));
    return loose == by_key_.end() ? std::span<const Unit* const>() : loose->second;
  }

 private:
  void add(const Unit& defined, std::string_view aliases) {
    const Unit* const unit = &units_.emplace_back(defined);
    const auto add_symbol = [&](std::string_view symbol) {
      by_symbol_[std::string(symbol)].push_back(unit);
      by_key_[symbol_key(symbol)].push_back(unit);
    };
    add_symbol(unit->name);
    for_each_symbol(aliases, add_symbol);
  }

  std::deque<Unit> units_;
  TextMap<std::vector<const Unit*>> by_symbol_;
  TextMap<std::vector<const Unit*>> by_key_;
};

const Unit* first_with(std::string_view symbol, std::string_view Unit::* field, std::string_view wanted) {
  const std::span<const Unit* const> meanings = meanings_of(symbol);
  const auto found = std::ranges::find(meanings, wanted, field);
  return found == meanings.end() ? nullptr : *found;
}

}  // namespace

// Their quantities are their codes, in capitals.
bool Unit::is_currency() const { return quantity.front() < 'a'; }

double Unit::from(const Unit& other, double number) const {
  return &other == this ? number : (number * other.size + other.zero - zero) / size;
}

std::span<const Unit* const> meanings_of(std::string_view symbol) {
  static const UnitIndex index;
  return index.meanings(symbol);
}

const Unit* meaning_of(std::string_view symbol, std::string_view quantity) {
  return first_with(symbol, &Unit::quantity, quantity);
}

const Unit* unit_named(std::string_view name) { return first_with(name, &Unit::name, name); }

std::optional<double> converted(double number, std::string_view symbol, std::string_view name) {
  if (symbol == name) return number;
  const Unit* const unit = unit_named(name);
  if (unit == nullptr) return symbol_key(symbol) == symbol_key(name) ? std::optional(number) : std::nullopt;
  const Unit* const own = meaning_of(symbol, unit->quantity);
  return own == nullptr ? std::nullopt : std::optional(unit->from(*own, number));
}

}  // namespace adanet
