"""The 調査フェイズ: a house rule for investigating in rounds."""
