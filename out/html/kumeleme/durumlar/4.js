window.dersStates ??= {};
window.dersStates["4"] = {"parts":[[0,2451],""],"edition":"17bdea1fac7a1762"};
