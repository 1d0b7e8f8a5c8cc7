from hardware.sticks import sticks


def test_only_mounted_drives_under_media_are_sticks(tmp_path):
    media = tmp_path / "media"
    for name in ("usb-sda1", "pi/MIN STICKA", "left-behind", "cdrom", "memory"):
        (media / name).mkdir(parents=True)
    (mounts := tmp_path / "mounts").write_text(
        f"/dev/mmcblk0p2 / ext4 rw 0 0\n"
        f"/dev/mmcblk0p2 {media} ext4 rw 0 0\n"  # The service's sandbox binds it so.
        f"/dev/sda1 {media}/usb-sda1 vfat rw 0 0\n"
        f"/dev/sda1 {media}/usb-sda1 vfat rw 0 0\n"
        f"/dev/sdb1 {media}/pi/MIN\\040STICKA exfat ro 0 0\n"
        f"/dev/sdc1 {media}/pulled-out vfat rw 0 0\n"
        f"/dev/sr0 {media}/cdrom iso9660 ro 0 0\n"
        f"tmpfs {media}/memory tmpfs rw 0 0\n\n"
    )
    assert sticks(mounts, (media,)) == [media / "pi/MIN STICKA", media / "usb-sda1"]


def test_a_system_with_no_list_of_mounts_has_no_sticks(tmp_path):
    assert sticks(tmp_path / "none") == []
