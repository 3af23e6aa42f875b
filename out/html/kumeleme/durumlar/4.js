window.dersStates ??= {};
window.dersStates["4"] = {"parts":[[0,2457],""],"edition":"0d4519083aeb9c38"};
