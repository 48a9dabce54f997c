# Each preset's name and taps.
# Generated from hw/presets.json by `make generate`.
proc zyntru::presets {} {
    return {small 1 default 4 fast 8 rsa 4 full 4 mlkem 1 ntruencrypt 6}
}
