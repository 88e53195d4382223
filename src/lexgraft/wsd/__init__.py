"""Word sense disambiguation (WSD), and how much each sense is used."""
