// Lets the kiosk shut the Pi down, also while somebody is logged in over SSH, and bring its hotspot up and down.
// It may not add, change or read a network's settings.
polkit.addRule(function (action, subject) {
    var allowed = [
        "org.freedesktop.login1.power-off",
        "org.freedesktop.login1.power-off-multiple-sessions",
        "org.freedesktop.NetworkManager.network-control",
        "org.freedesktop.NetworkManager.wifi.share.protected"
    ];
    if (subject.user == "table-companion" && allowed.indexOf(action.id) >= 0) {
        return polkit.Result.YES;
    }
});
