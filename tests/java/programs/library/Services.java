// Parts of the library that boot their own machinery: providers, locales, time zones, logging, XML.
package library;

import static support.Report.show;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.time.*;
import java.util.*;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

public class Services {
    public static void main(String[] args) throws Exception {
        byte[] digest = MessageDigest.getInstance("SHA-256").digest("vmkit".getBytes());
        Cipher cipher = Cipher.getInstance("AES/ECB/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(digest, "AES"));
        show("crypto", HexFormat.of().formatHex(digest), Base64.getEncoder().encodeToString(cipher.doFinal(digest)));
        show("numbers", new BigInteger(1, digest)
            .modPow(BigInteger.valueOf(65537), BigInteger.TEN.pow(70).nextProbablePrime()));
        show("locale", String.format(Locale.GERMANY, "%,.2f %tB", 1234567.891, LocalDate.of(2020, 5, 1)));
        show("zone", Instant.ofEpochSecond(1_600_000_000).atZone(ZoneId.of("Europe/Paris")));
        show("logger", java.util.logging.Logger.getLogger("a.b").getParent().getLevel());
        var document = javax.xml.parsers.DocumentBuilderFactory.newInstance().newDocumentBuilder()
            .parse(new java.io.ByteArrayInputStream("<a><b c='d'>e</b></a>".getBytes()));
        show("xml", document.getDocumentElement().getFirstChild().getTextContent());
    }
}
