"""Before, during and after meetings."""
