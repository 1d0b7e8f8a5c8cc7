// Lets the kiosk shut the Pi down, also while somebody is logged in over SSH.
polkit.addRule(function (action, subject) {
    if (subject.user == "table-companion" &&
        (action.id == "org.freedesktop.login1.power-off" ||
         action.id == "org.freedesktop.login1.power-off-multiple-sessions")) {
        return polkit.Result.YES;
    }
});
