"""Tek görevlili bir banko. Parametreleri stdin'den okur, sonuçları stdout'a yazar."""

import json
import random
import sys


# region: bekleme
def ortalama_bekleme(saatte: float, hizmet_dk: float, kisi: int, tohum: int) -> float:
    rastgele = random.Random(tohum)
    bekleme = toplam = 0.0
    for _ in range(kisi):
        toplam += bekleme
        hizmet = rastgele.expovariate(1 / hizmet_dk)
        ara = rastgele.expovariate(saatte / 60)
        bekleme = max(0.0, bekleme + hizmet - ara)
    return toplam / kisi
# endregion


p = json.load(sys.stdin)
satirlar = [
    {
        "saatte": saatte,
        "doluluk": saatte * p["hizmet_dk"] / 60,
        "bekleme": round(ortalama_bekleme(saatte, p["hizmet_dk"], p["kisi"], p["tohum"]), 6),
    }
    for saatte in sorted(p["gelis_hizlari"])
]
json.dump({"satirlar": satirlar}, sys.stdout)
